package graphon.numerics.intake;

import graphon.numerics.Interval;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Learns a {@link Layout} from a run's first readings, which it is shown in order of time. */
final class Survey {
    private static final int SAMPLE = 1 << 16;
    private static final int MOVES_NEEDED = 32;
    private static final double LATENESS_IN_STEPS = 2.5;
    // Clear of whole numbers, so that rounding never decides whether a gap breaks a path.
    private static final double MAX_GAP_IN_STEPS = 4.5;

    /** A limit given as a whole number of steps still holds them when their times were rounded. */
    private static final double SLACK = 1 + 1e-6;

    private final Model model;
    private final Wrap wrap;
    private final int dimension;
    private final double[] labels;
    private final double[] lastTime;
    private final double[] states;
    private final DoubleArrayList gaps = new DoubleArrayList();
    private final DoubleArrayList rates = new DoubleArrayList();

    Survey(Model model, int dimension, double[] labels) {
        this.model = model;
        this.wrap = new Wrap(model.statePeriod().orElse(0));
        this.dimension = dimension;
        this.labels = labels;
        lastTime = new double[labels.length];
        Arrays.fill(lastTime, Double.NaN);
        states = new double[labels.length * dimension];
    }

    boolean showsCoupledMovement() {
        return rates.size() >= MOVES_NEEDED && Arrays.stream(labels).anyMatch(label -> label != labels[0]);
    }

    void see(int particle, double time, double[] source, int offset) {
        double gap = time - lastTime[particle];
        lastTime[particle] = time;
        double square = 0;
        for (int axis = 0; axis < dimension; axis++) {
            double move = wrap.move(source[offset + axis] - states[particle * dimension + axis]);
            states[particle * dimension + axis] = source[offset + axis];
            square += move * move;
        }
        if (!(gap > 0)) {
            return;
        }
        if (gaps.size() < SAMPLE) {
            gaps.add(gap);
        }
        if (square > 0 && rates.size() < SAMPLE) {
            rates.add(square / gap / dimension);
        }
    }

    Layout layout() {
        LabelSpan found = LabelSpan.of(labels.length > 0 ? labels : new double[1]);
        LabelSpan span = model.labels().orElse(found);
        int distinct = span.distinct().orElse(found.distinct().orElseThrow());
        double[] sortedGaps = sorted(gaps.isEmpty() ? new double[] {1} : gaps.toDoubleArray());
        double step = quantile(sortedGaps, 0.5);
        return new Layout(
                LabelAxis.of(model, span.range(), distinct),
                model.form(),
                wrap,
                Math.max(labels.length, distinct),
                step,
                SLACK * model.lateness().orElse(LATENESS_IN_STEPS * step),
                SLACK * model.maxGap().orElse(MAX_GAP_IN_STEPS * quantile(sortedGaps, 0.75)),
                noise(),
                IntStream.range(0, dimension).mapToObj(this::usual).toList());
    }

    /** The mean rate, less the wild ones. */
    private double noise() {
        if (rates.isEmpty()) {
            return 0;
        }
        double[] sorted = sorted(rates.toDoubleArray());
        double limit = 30 * quantile(sorted, 0.75);
        return Arrays.stream(sorted).filter(rate -> rate <= limit).average().orElse(0);
    }

    private Interval usual(int axis) {
        int taken = Math.min(SAMPLE, labels.length);
        double[] values = new double[Math.max(1, taken)];
        for (int k = 0; k < taken; k++) {
            values[k] = states[(int) ((long) k * labels.length / taken) * dimension + axis];
        }
        Arrays.sort(values);
        return new Interval(quantile(values, 0.15), quantile(values, 0.85));
    }

    private static double[] sorted(double[] values) {
        Arrays.sort(values);
        return values;
    }

    private static double quantile(double[] sorted, double share) {
        return sorted[(int) Math.round(share * (sorted.length - 1))];
    }
}
