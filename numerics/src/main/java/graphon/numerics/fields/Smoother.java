package graphon.numerics.fields;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.intake.Layout;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The kernels of one pair of bandwidths, from the nodes of a {@link Plane} back to the same nodes.
 *
 * @param labels by new node, then old
 * @param states by old node, then new, so that a table's rows need no turning
 */
record Smoother(double[][] labels, double[][] states) {
    static Smoother of(
            Layout layout, int labelNodes, Interval range, int stateNodes, double labelWidth, double stateWidth) {
        double[][] labels = new double[labelNodes][];
        Arrays.setAll(
                labels, node -> Kernel.onLabels(node / (labelNodes - 1.0), labelWidth, labelNodes, layout.labels()));
        double spacing = range.length() / (stateNodes - 1);
        double[][] states = new double[stateNodes][];
        Arrays.setAll(
                states, node -> Kernel.onNodes(node * spacing, stateWidth, 0, spacing, stateNodes, layout.wrap()));
        return new Smoother(labels, Plane.transpose(states));
    }

    /** Few particles leave most label nodes with no {@code readings}, so a node's row is made only when it is asked for. */
    IntFunction<double[]> apply(double[][] table, double[] readings) {
        double[] zeros = new double[states.length];
        double[][] byState = new double[table.length][];
        Arrays.setAll(byState, label -> readings[label] > 0 ? Plane.combine(table[label], states) : zeros);
        return label -> Plane.combine(labels[label], byState);
    }

    double[] apply(double[] byLabel) {
        return Arrays.stream(labels)
                .mapToDouble(row -> Matrices.dot(row, byLabel))
                .toArray();
    }

    /** The label kernel's weight on a reading at the reading itself, after binning both ways. */
    double ownLabel() {
        return own(labels);
    }

    double ownState() {
        return own(states);
    }

    private static double own(double[][] kernel) {
        int middle = kernel.length / 2;
        return (2 * kernel[middle][middle] + kernel[middle][middle + 1]) / 3;
    }
}
