package graphon.numerics;

/**
 * Where some consecutive readings lie among the cells of a grid over label and state. They are all found first, and added to
 * their cells' sums afterwards, so that the finding is vectorised. For that no loop here has a branch, or writes an array
 * of a type that it reads at another index.
 */
public final class Located {
    public static final int MOST = 512;

    /** By reading: the label node and the state node below it. */
    public final int[] label = new int[MOST];

    public final int[] state = new int[MOST];

    /** By reading: how far through its cell it is, in label and in state. */
    public final double[] inLabel = new double[MOST];

    public final float[] inState = new float[MOST];

    private int count;

    /** Begins on so many readings, whose places in [0, 1] are {@code places[from ...]}. */
    public void findLabels(float[] places, int from, int readings, int intervals) {
        count = readings;
        for (int k = 0; k < readings; k++) {
            float position = places[from + k] * intervals;
            int below = Math.min((int) position, intervals - 1);
            label[k] = below;
            inLabel[k] = position - below;
        }
    }

    /** On even nodes without end, where a state's position is {@code (state - origin) * perNode + shift}. */
    public void findStates(double[] states, int from, double origin, double perNode, double shift) {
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
