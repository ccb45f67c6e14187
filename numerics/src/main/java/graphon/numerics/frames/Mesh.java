package graphon.numerics.frames;

import graphon.numerics.Corners;
import graphon.numerics.Interval;
import graphon.numerics.Located;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Sheet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The nodes of one frame's mesh over label and state. Between nodes, values are interpolated linearly. Along each axis
 * of the state the nodes are even over the bulk, with one more at each extreme, so far states cost no resolution.
 */
public final class Mesh {
    /** By the state's dimension: the most intervals along an axis. */
    private static final int[] INTERVALS = {0, 72, 22, 11};

    /** The force's knots are at least 0.08 of its reach apart. */
    private static final double WIDEST_IN_REACHES = 0.06;

    private static final double WIDEST_IN_DEVIATIONS = 0.5;
    private static final double BULK_IN_DEVIATIONS = 6;

    public final int labelNodes;
    public final int stateNodes;

    private final int labelIntervals;
    private final Axis[] axes;
    private final Axis first;

    record Saved(int labelIntervals, int labelNodes, List<Axis> axes) {}

    Mesh(Saved saved) {
        labelIntervals = saved.labelIntervals;
        labelNodes = saved.labelNodes;
        axes = saved.axes.toArray(Axis[]::new);
        first = axes[0];
        stateNodes = Stream.of(axes).mapToInt(axis -> axis.nodes.length).reduce(1, Math::multiplyExact);
    }

    Saved save() {
        return new Saved(labelIntervals, labelNodes, List.of(axes));
    }

    /** For states that lie so, and a force that reaches so far. */
    public static Mesh over(List<Moments> moments, Layout layout, double reach) {
        int intervals = moments.size() == 1 ? LagBasis.MESH_INTERVALS : LagBasis.MESH_INTERVALS / 2;
        return new Mesh(new Saved(
                intervals,
                layout.labels().ring() ? intervals : intervals + 1,
                moments.stream()
                        .map(along -> Axis.over(along, layout, reach, INTERVALS[moments.size()]))
                        .toList()));
    }

    public int nodes() {
        return labelNodes * stateNodes;
    }

    /** The node at a corner of a cell, as {@link CellSums} numbers them. */
    public int corner(int cell, int corner) {
        return labelNode(cell / stateNodes + corner / 2) * stateNodes + cell % stateNodes + corner % 2;
    }

    /** Shares some states out among the nodes. */
    double[] bin(Observations present) {
        double[] mass = new double[nodes()];
        int[] corners = new int[corners()];
        double[] weights = new double[corners.length];
        for (int at = 0; at < present.size(); at++) {
            locate(present.place[at], present.state, at * axes.length, corners, weights);
            for (int k = 0; k < corners.length; k++) {
                mass[corners[k]] += weights[k];
            }
        }
        return mass;
    }

    /** How many nodes surround a point. */
    public int corners() {
        return 2 << axes.length;
    }

    /** How many nodes lie along the state's first axis. */
    public int line() {
        return axes[0].nodes.length;
    }

    /**
     * Writes the nodes round a point, as {@code label * stateNodes + state}, and their weights. The first half lie at
     * one label node, and the second half at the next.
     */
    public void locate(double place, double[] states, int offset, int[] nodes, double[] weights) {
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
        position = Corners.within((float) place * labelIntervals, labelIntervals);
        int row = (int) position;
        Corners.branch(
                1 << axes.length, row * stateNodes, labelNode(row + 1) * stateNodes, position - row, nodes, weights);
    }

    /**
     * A number for how a state node lies to the line of another. Within the bulk, where the nodes are even, those that lie
     * alike share it.
     */
    public int offset(int onLine, int node) {
        int offset = node % line();
        for (int axis = 1, stride = line(); axis < axes.length; stride *= axes[axis++].nodes.length) {
            int count = axes[axis].nodes.length;
            int to = onLine / stride % count;
            int from = node / stride % count;
            int shift = Math.max(to, from) < count - 1 ? Math.max(0, Math.min(to, from) - 1) : 0;
            offset = (offset * count + to - shift) * count + from - shift;
        }
        return offset;
    }

    /** Finds the cells of a chunk of readings of one dimension. */
    void locate(Sheet sheet, Located cells) {
        cells.findLabels(sheet.place, labelIntervals);
        cells.findStates(sheet.state, first.firstEven, first.perInterval, 1);
        if (!cells.areWithin(1, (int) first.lastEven)) {
            for (int k = 0; k < cells.count(); k++) {
                cells.move(k, position(sheet.state[cells.from() + k]));
            }
        }
    }

    /** The state's first coordinate, in units of nodes. */
    double position(double state) {
        return first.position(state);
    }

    /** The label node that is at most one before the first or after the last, the way round. */
    public int labelNode(int number) {
        return number < 0 ? number + labelNodes : number == labelNodes ? 0 : number;
    }

    /**
     * Binning the particles and interpolating the rows each blur F with a variance of spacing² / 6. Moving a sixth of
     * each node's mass in from both its neighbours undoes that, which lets the mesh be half as fine.
     */
    public double[] sharpened(double[] mass) {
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

    public double place(int labelNode) {
        return (double) labelNode / labelIntervals;
    }

    /** Every state node's coordinates, one after another. */
    public double[] states() {
        double[] states = new double[stateNodes * axes.length];
        for (int node = 0; node < stateNodes; node++) {
            for (int axis = 0, rest = node; axis < axes.length; rest /= axes[axis++].nodes.length) {
                states[node * axes.length + axis] = axes[axis].nodes[rest % axes[axis].nodes.length];
            }
        }
        return states;
    }

    /** {@code firstEven} is a state, and {@code lastEven} a position. */
    record Axis(double[] nodes, double perInterval, double firstEven, double lastEven) {
        static Axis over(Moments moments, Layout layout, double reach, int most) {
            double least = 1e-6 * layout.move() + 1e-12 * Math.abs(moments.mean());
            Interval bulk = moments.bulk(BULK_IN_DEVIATIONS).padded(least);
            double widest = Math.min(WIDEST_IN_REACHES * reach, WIDEST_IN_DEVIATIONS * moments.deviation() + least);
            int intervals = (int) Math.min(most, Math.ceil(bulk.length() / widest));
            double width = bulk.length() / intervals;
            double[] nodes = new double[intervals + 3];
            System.arraycopy(bulk.points(intervals + 1), 0, nodes, 1, intervals + 1);
            // A step before may have begun a little outside this frame's own range.
            double beyond = Math.max(width, 4 * layout.move());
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
            return below + Math.clamp((x - nodes[below]) / (nodes[below + 1] - nodes[below]), 0, 1 - 1e-9);
        }
    }
}
