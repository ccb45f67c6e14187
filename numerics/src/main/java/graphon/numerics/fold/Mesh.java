package graphon.numerics.fold;

import graphon.numerics.Corners;
import graphon.numerics.Interval;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Moments;
import java.util.stream.Stream;

/**
 * The nodes of one frame's mesh over label and state. Between nodes, values are interpolated linearly. Along each axis
 * of the state the nodes are even over the bulk, with one more at each extreme, so far states cost no resolution.
 */
final class Mesh {
    /** By the state's dimension: the most intervals along an axis. */
    private static final int[] INTERVALS = {0, 72, 22, 11};

    /** The force's knots are at least 0.08 of its reach apart. */
    private static final double WIDEST_IN_REACHES = 0.06;

    private static final double WIDEST_IN_DEVIATIONS = 0.5;
    private static final double BULK_IN_DEVIATIONS = 6;

    final int labelNodes;
    final int stateNodes;

    private final int labelIntervals;
    private final double labelsPerUnit;
    private final Axis[] axes;
    private final Axis first;

    Mesh(Grid grid, Frame frame) {
        int dimension = grid.layout().dimension();
        labelIntervals = dimension == 1 ? LagBasis.MESH_INTERVALS : LagBasis.MESH_INTERVALS / 2;
        labelsPerUnit = labelIntervals;
        labelNodes = grid.layout().labels().ring() ? labelIntervals : labelIntervals + 1;
        axes = frame.moments().stream()
                .map(moments -> Axis.over(moments, grid, INTERVALS[dimension]))
                .toArray(Axis[]::new);
        first = axes[0];
        stateNodes = Stream.of(axes).mapToInt(axis -> axis.nodes.length).reduce(1, Math::multiplyExact);
    }

    /** How many nodes surround a point. */
    int corners() {
        return 2 << axes.length;
    }

    /** How many nodes lie along the state's first axis. */
    int line() {
        return axes[0].nodes.length;
    }

    /**
     * Writes the nodes round a point, as {@code label * stateNodes + state}, and their weights. The first half lie at
     * one label node, and the second half at the next.
     */
    void locate(double place, double[] states, int offset, int[] nodes, double[] weights) {
        double position = position(states[offset]);
        nodes[0] = (int) position;
        nodes[1] = nodes[0] + 1;
        weights[1] = position - nodes[0];
        weights[0] = 1 - weights[1];
        for (int axis = 1, stride = line(); axis < axes.length; stride *= axes[axis++].nodes.length) {
            position = axes[axis].position(states[offset + axis]);
            int below = (int) position;
            Corners.branch(1 << axis, below * stride, (below + 1) * stride, position - below, nodes, weights);
        }
        position = labelPosition(place);
        int row = (int) position;
        Corners.branch(
                1 << axes.length, row * stateNodes, labelNode(row + 1) * stateNodes, position - row, nodes, weights);
    }

    /** The state's first coordinate, in units of nodes. */
    double position(double state) {
        return first.position(state);
    }

    /** A place in units of label nodes, from zero to just below the last interval's end. */
    double labelPosition(double place) {
        return Corners.within(place * labelsPerUnit, labelsPerUnit);
    }

    /** The label node that is at most one before the first or after the last, the way round. */
    int labelNode(int number) {
        return number < 0 ? number + labelNodes : number == labelNodes ? 0 : number;
    }

    /**
     * Binning the particles and interpolating the rows each blur F with a variance of spacing² / 6. Moving a sixth of
     * each node's mass in from both its neighbours undoes that, which lets the mesh be half as fine.
     */
    double[] sharpened(double[] mass) {
        double[] result = mass;
        for (int axis = 0, stride = 1; axis < axes.length; stride *= axes[axis++].nodes.length) {
            double[] source = result;
            result = source.clone();
            int count = axes[axis].nodes.length;
            for (int node = 0; node < source.length; node++) {
                if (source[node] != 0 && node / stride % count > 1 && node / stride % count < count - 2) {
                    result[node] += source[node] / 3;
                    result[node - stride] -= source[node] / 6;
                    result[node + stride] -= source[node] / 6;
                }
            }
        }
        return result;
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

    /** {@code firstEven} is a state, and {@code lastEven} a position. */
    private record Axis(double[] nodes, double perInterval, double firstEven, double lastEven) {
        static Axis over(Moments moments, Grid grid, int most) {
            double least = 1e-6 * grid.layout().move() + 1e-12 * Math.abs(moments.mean());
            Interval bulk = moments.bulk(BULK_IN_DEVIATIONS).padded(least);
            double widest = Math.min(
                    WIDEST_IN_REACHES * grid.force().reach(), WIDEST_IN_DEVIATIONS * moments.deviation() + least);
            int intervals = (int) Math.min(most, Math.ceil(bulk.length() / widest));
            double width = bulk.length() / intervals;
            double[] nodes = new double[intervals + 3];
            System.arraycopy(bulk.points(intervals + 1), 0, nodes, 1, intervals + 1);
            // A state read just after the frame's time may lie a little outside the frame's own range.
            double beyond = Math.max(width, 4 * grid.layout().move());
            nodes[0] = moments.range().low() - beyond;
            nodes[intervals + 2] = moments.range().high() + beyond;
            return new Axis(nodes, 1 / width, nodes[1], intervals + 1);
        }

        /** A state in units of nodes, from zero to just below the last. */
        double position(double x) {
            double even = (x - firstEven) * perInterval + 1;
            return even >= 1 && even < lastEven ? even : beyond(x, even < 1 ? 0 : nodes.length - 2);
        }

        private double beyond(double x, int below) {
            return below + Math.max(0, Math.min(1 - 1e-9, (x - nodes[below]) / (nodes[below + 1] - nodes[below])));
        }
    }
}
