package graphon.numerics.fields;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.kernel.Histogram;
import graphon.numerics.kernel.Lattice;
import graphon.numerics.kernel.Slice;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A slice's sums as dense tables by label and the state's first coordinate, on their way through smoothing.
 *
 * @param readings by label
 * @param exposure by label
 */
record Plane(double[][] mass, double[][] moved, double[] readings, double[] exposure) {
    static Plane empty(int labels, int states) {
        return new Plane(
                new double[labels][states], new double[labels][states], new double[labels], new double[labels]);
    }

    /** A slice under two kernels, each given as the weights that one of its nodes has at every new one. */
    static Plane smoothed(Slice slice, double[][] labels, double[][] states) {
        Plane plane = empty(labels[0].length, states[0].length);
        Histogram sums = slice.states();
        double[] mass = new double[states[0].length];
        double[] moved = new double[mass.length];
        int stateNodes = sums.stateNodes();
        for (int label = 0, entry = 0; label < labels.length; label++) {
            Arrays.fill(mass, 0);
            Arrays.fill(moved, 0);
            int first = entry;
            for (; entry < sums.size() && sums.node()[entry] < (label + 1) * stateNodes; entry++) {
                double[] kernel = states[sums.node()[entry] % states.length];
                Matrices.addScaled(mass, sums.value()[entry * sums.channels()], kernel);
                Matrices.addScaled(moved, sums.value()[entry * sums.channels() + 1], kernel);
            }
            if (entry > first) {
                Matrices.addOuter(plane.mass, labels[label], 0, mass);
                Matrices.addOuter(plane.moved, labels[label], 0, moved);
            }
            Matrices.addScaled(plane.readings, slice.readings()[label], labels[label]);
            Matrices.addScaled(plane.exposure, slice.exposure()[label], labels[label]);
        }
        return plane;
    }

    /** Bins a slice onto this plane, whose state nodes are even over a range. */
    void add(Slice slice, Interval range) {
        Histogram sums = slice.states();
        Lattice lattice = sums.lattices().get(0);
        int last = mass[0].length - 1;
        int[] below = new int[lattice.count()];
        double[] right = new double[lattice.count()];
        for (int node = 0; node < below.length; node++) {
            double position = (range.clamp(lattice.node(node)) - range.low()) / range.length() * last;
            below[node] = Math.min(last - 1, (int) (position + 1e-9));
            right[node] = position - below[node];
        }
        int stateNodes = sums.stateNodes();
        for (int entry = 0; entry < sums.size(); entry++) {
            int label = sums.node()[entry] / stateNodes;
            int node = sums.node()[entry] % below.length;
            spread(mass[label], below[node], right[node], sums.value()[entry * sums.channels()]);
            spread(moved[label], below[node], right[node], sums.value()[entry * sums.channels() + 1]);
        }
        Matrices.addScaled(readings, 1, slice.readings());
        Matrices.addScaled(exposure, 1, slice.exposure());
    }

    static void spread(double[] row, int below, double right, double value) {
        row[below] += (1 - right) * value;
        row[below + 1] += right * value;
    }

    void add(double weight, Plane other) {
        for (int label = 0; label < mass.length; label++) {
            if (other.readings[label] != 0) {
                Matrices.addScaled(mass[label], weight, other.mass[label]);
                Matrices.addScaled(moved[label], weight, other.moved[label]);
            }
        }
        Matrices.addScaled(readings, weight, other.readings);
        Matrices.addScaled(exposure, weight, other.exposure);
    }

    /** On every second label node. */
    Plane halved() {
        double[][] weights = new double[readings.length / 2 + 1][readings.length];
        for (int node = 0; node < readings.length; node++) {
            weights[node / 2][node] += 0.5;
            weights[(node + 1) / 2][node] += 0.5;
        }
        return smoothLabels(weights);
    }

    /** Each new label is a weighted sum of the old. */
    private Plane smoothLabels(double[][] weights) {
        double[] smoothReadings = new double[weights.length];
        double[] smoothExposure = new double[weights.length];
        Arrays.setAll(smoothReadings, label -> Matrices.dot(weights[label], readings));
        Arrays.setAll(smoothExposure, label -> Matrices.dot(weights[label], exposure));
        return new Plane(combine(weights, mass), combine(weights, moved), smoothReadings, smoothExposure);
    }

    private static double[][] combine(double[][] weights, double[][] rows) {
        return Stream.of(weights).map(own -> combine(own, rows)).toArray(double[][]::new);
    }

    static double[] combine(double[] weights, double[][] rows) {
        double[] combined = new double[rows[0].length];
        Matrices.addWeighted(combined, weights, rows);
        return combined;
    }

    static double[][] transpose(double[][] table) {
        double[][] turned = new double[table[0].length][table.length];
        for (int row = 0; row < table.length; row++) {
            for (int column = 0; column < turned.length; column++) {
                turned[column][row] = table[row][column];
            }
        }
        return turned;
    }
}
