package graphon.numerics;

/** The nodes round a point and their weights in linear interpolation, built up one axis at a time. */
public final class Corners {
    private Corners() {}

    /** A position in units of nodes, kept just below the last so that there is always a node after it. */
    public static double within(double position, double last) {
        return position < last ? position : last - 1e-12;
    }

    /** Adds a value to two nodes of a low row and two of a high. */
    public static void spread(double[] sums, int low, int high, int stride, double up, double right, double value) {
        double above = value * up;
        double below = value - above;
        sums[low] += below - below * right;
        sums[low + stride] += below * right;
        sums[high] += above - above * right;
        sums[high + stride] += above * right;
    }

    /**
     * Turns four sums, of a value times 1, right, up and both, into what {@link #spread} would have left at the four
     * nodes.
     */
    public static void fromPowers(double[] sums, int at) {
        sums[at] -= sums[at + 1];
        sums[at + 2] -= sums[at + 3];
        sums[at] -= sums[at + 2];
        sums[at + 1] -= sums[at + 3];
    }

    /** Doubles the first {@code filled} corners: a copy of each goes {@code share} of the way to the high node. */
    public static void branch(int filled, int low, int high, double share, int[] nodes, double[] weights) {
        for (int k = 0; k < filled; k++) {
            nodes[filled + k] = nodes[k] + high;
            weights[filled + k] = weights[k] * share;
            nodes[k] += low;
            weights[k] *= 1 - share;
        }
    }
}
