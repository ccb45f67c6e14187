package graphon.numerics;

/**
 * Where some consecutive readings lie among the cells of a grid over label and state, a chunk at a time. A chunk's cells are
 * all found first, and added to afterwards, so that the finding is vectorised. For that no loop here has a branch, or writes
 * an array of a type that it reads at another index.
 */
public final class Located {
    private static final int MOST = 512;

    /** By reading: the label node and the state node below it. */
    public final int[] label = new int[MOST];

    public final int[] state = new int[MOST];

    /** By reading: how far through its cell it is, in label and in state. */
    public final double[] inLabel = new double[MOST];

    public final float[] inState = new float[MOST];

    private int from;
    private int count;
    private int end;

    /** Takes on the entries from one up to another. Their first chunk comes with {@link #next}. */
    public void begin(int first, int to) {
        from = first;
        count = 0;
        end = to;
    }

    /** Moves on to the next chunk, if there is one. */
    public boolean next() {
        from += count;
        count = Math.min(MOST, end - from);
        return count > 0;
    }

    /** The entry of the chunk's first reading. */
    public int from() {
        return from;
    }

    public int count() {
        return count;
    }

    /** The places are in [0, 1]. */
    public void findLabels(float[] places, int intervals) {
        for (int k = 0; k < count; k++) {
            float position = places[from + k] * intervals;
            int below = Math.min((int) position, intervals - 1);
            label[k] = below;
            inLabel[k] = position - below;
        }
    }

    /** On even nodes without end, where a state's position is {@code (state - origin) * perNode + shift}. */
    public void findStates(double[] states, double origin, double perNode, double shift) {
        for (int k = 0; k < count; k++) {
            double position = (states[from + k] - origin) * perNode + shift;
            double below = Math.floor(position);
            state[k] = (int) below;
            inState[k] = (float) (position - below);
        }
    }

    /** Whether every state's node is from one up to another, which is left out. */
    public boolean areWithin(int low, int high) {
        int least = low;
        int most = low;
        for (int k = 0; k < count; k++) {
            least = Math.min(least, state[k]);
            most = Math.max(most, state[k]);
        }
        return least == low && most < high;
    }

    /** Gives a reading another position, in units of state nodes. */
    public void move(int reading, double position) {
        state[reading] = (int) position;
        inState[reading] = (float) (position - state[reading]);
    }
}
