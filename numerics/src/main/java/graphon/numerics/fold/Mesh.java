package graphon.numerics.fold;

import graphon.numerics.Corners;
import graphon.numerics.Interval;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;

/**
 * The nodes of one frame's mesh over label and state. Between nodes, values are interpolated linearly. Along each axis
 * of the state the nodes are even over the bulk, with one more at each extreme, so far states cost no resolution.
 */
final class Mesh {
    /** By the state's dimension: the most intervals along an axis. */
    private static final int[] INTERVALS = {0, 72, 26, 14};

    private static final double INTERVALS_PER_SPREAD = 6;
    private static final double BULK_IN_DEVIATIONS = 6;

    final int labelNodes;
    final int stateNodes;

    private final int labelIntervals;
    private final Axis[] axes;

    Mesh(Layout layout, Frame frame) {
        int dimension = layout.dimension();
        labelIntervals = dimension == 1 ? LagBasis.MESH_INTERVALS : LagBasis.MESH_INTERVALS / 2;
        labelNodes = layout.labels().ring() ? labelIntervals : labelIntervals + 1;
        axes = new Axis[dimension];
        int nodes = 1;
        for (int axis = 0; axis < dimension; axis++) {
            axes[axis] = Axis.over(frame.moments().get(axis), layout, INTERVALS[dimension]);
            nodes *= axes[axis].nodes.length;
        }
        stateNodes = nodes;
    }

    /** How many nodes surround a point. */
    int corners() {
        return 2 << axes.length;
    }

    /**
     * Writes the nodes round a point, as {@code label * stateNodes + state}, and their weights. The first half lie at
     * one label node, and the second half at the next.
     */
    void locate(double place, double[] states, int offset, int[] nodes, double[] weights) {

        nodes[0] = 0;
        weights[0] = 1;
        for (int axis = 0, stride = 1; axis < axes.length; stride *= axes[axis++].nodes.length) {
            double x = states[offset + axis];
            int below = axes[axis].below(x);
            double share = axes[axis].share(below, x);
            Corners.branch(1 << axis, below * stride, (below + 1) * stride, share, nodes, weights);
        }
        int row = Math.min(labelIntervals - 1, (int) (place * labelIntervals));
        int next = row + 1 == labelNodes ? 0 : row + 1;
        double up = place * labelIntervals - row;
        Corners.branch(1 << axes.length, row * stateNodes, next * stateNodes, up, nodes, weights);
    }

    double place(int labelNode) {
        return (double) labelNode / labelIntervals;
    }

    /** Every state node's coordinates, one after another. */
    double[] states() {
        double[] states = new double[stateNodes * axes.length];
        for (int node = 0; node < stateNodes; node++) {
            for (int axis = 0, rest = node; axis < axes.length; rest /= axes[axis++].nodes.length) {
                states[node * axes.length + axis] = axes[axis].nodes[rest % axes[axis].nodes.length];
            }
        }
        return states;
    }

    private record Axis(double[] nodes, double perInterval) {
        static Axis over(Moments moments, Layout layout, int most) {
            double least = 1e-6 * layout.move() + 1e-12 * Math.abs(moments.mean());
            Interval all = moments.range();
            Interval bulk = moments.bulk(BULK_IN_DEVIATIONS).padded(least);
            double wanted = INTERVALS_PER_SPREAD * bulk.length() / (moments.deviation() + least);
            int intervals = (int) Math.min(most, Math.max(most / 2.0, Math.ceil(wanted)));
            double width = bulk.length() / intervals;
            double[] nodes = new double[intervals + 3];
            System.arraycopy(bulk.points(intervals + 1), 0, nodes, 1, intervals + 1);
            nodes[0] = Math.min(all.low(), bulk.low() - width);
            nodes[intervals + 2] = Math.max(all.high(), bulk.high() + width);
            return new Axis(nodes, 1 / width);
        }

        int below(double x) {
            return Math.max(0, Math.min(nodes.length - 2, (int) ((x - nodes[1]) * perInterval + 1)));
        }

        double share(int below, double x) {
            boolean even = below > 0 && below < nodes.length - 2;
            return (x - nodes[below]) * (even ? perInterval : 1 / (nodes[below + 1] - nodes[below]));
        }
    }
}
