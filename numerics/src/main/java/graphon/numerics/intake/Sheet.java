package graphon.numerics.intake;

/**
 * The columns of some {@link Rank}s. They are open to the sums, which only read them. States have an arbitrary origin and
 * so are doubles; floats do for the rest.
 */
public final class Sheet {
    public final int dimension;
    public final double[] state;

    /** The particle's label, scaled to [0, 1]. */
    public final float[] place;

    /** The change of state over the step that starts here, or zero. */
    public final float[] move;

    /** The precision of that step's noise, relative to the system's usual. */
    public final float[] weight;

    /** The change of state over the step that ends here, or zero. */
    public final float[] priorMove;

    /** The cohort counts them up before it hands them on, and then one other thread counts them down. */
    private int ranksInUse;

    private volatile boolean spent;

    Sheet(int capacity, int dimension) {
        this(
                dimension,
                new double[capacity * dimension],
                new float[capacity],
                new float[capacity * dimension],
                new float[capacity],
                new float[capacity * dimension]);
    }

    Sheet(int dimension, double[] state, float[] place, float[] move, float[] weight, float[] priorMove) {
        this.dimension = dimension;
        this.state = state;
        this.place = place;
        this.move = move;
        this.weight = weight;
        this.priorMove = priorMove;
    }

    int capacity() {
        return place.length;
    }

    /** Copies a few of another's entries to an entry and those after it. */
    void copy(Sheet source, int from, int to, int entry) {
        for (int k = from * dimension, at = entry * dimension; k < to * dimension; k++, at++) {
            state[at] = source.state[k];
            move[at] = source.move[k];
            priorMove[at] = source.priorMove[k];
        }
        for (int k = from; k < to; k++) {
            place[entry + k - from] = source.place[k];
            weight[entry + k - from] = source.weight[k];
        }
    }

    void holdRank() {
        ranksInUse++;
    }

    /** Nothing will read one of its ranks again. After the last, its cohort may write over it. */
    public void releaseRank() {
        if (--ranksInUse == 0) {
            spent = true;
        }
    }

    /** Whether it was spent. If so it is now the caller's. */
    boolean reclaim() {
        if (!spent) {
            return false;
        }
        spent = false;
        return true;
    }
}
