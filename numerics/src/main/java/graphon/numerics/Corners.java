package graphon.numerics;

/** The nodes round a point and their weights in linear interpolation, built up one axis at a time. */
public final class Corners {
    private Corners() {}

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
