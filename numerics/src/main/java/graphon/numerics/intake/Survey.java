package graphon.numerics.intake;

import graphon.numerics.Interval;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Learns a {@link Layout} from the first readings: about two for each particle and a thousand more. It stops at the
 * same reading however they are batched.
 */
final class Survey {
    private static final int EXTRA_READINGS = 1024;
    private static final int PATIENCE = 1 << 20;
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
    private final Roster roster = new Roster();
    private final DoubleArrayList lastTime = new DoubleArrayList();
    private final DoubleArrayList states = new DoubleArrayList();
    private final DoubleArrayList gaps = new DoubleArrayList();
    private final DoubleArrayList rates = new DoubleArrayList();
    private boolean twoLabels;
    private long seen;

    Survey(Model model, int dimension) {
        this.model = model;
        this.wrap = new Wrap(model.statePeriod().orElse(0));
        this.dimension = dimension;
    }

    /** Looks at a batch, and says whether enough has now been seen. */
    boolean see(Readings batch) {
        for (int row = 0; row < batch.size(); row++) {
            if (batch.isFinite(row)) {
                see(batch, row);
            }
            long extra = ++seen - 2L * roster.size();
            if (extra >= (twoLabels && rates.size() >= MOVES_NEEDED ? EXTRA_READINGS : PATIENCE)) {
                return true;
            }
        }
        return false;
    }

    private void see(Readings batch, int row) {
        int particle = roster.find(batch.id()[row]);
        if (particle < 0) {
            roster.enrol(batch.id()[row], batch.label()[row]);
            twoLabels |= batch.label()[row] != roster.label(0);
            lastTime.add(batch.time()[row]);
            states.addElements(states.size(), batch.state(), row * dimension, dimension);
            return;
        }
        double gap = batch.time()[row] - lastTime.getDouble(particle);
        if (gap <= 0) {
            return;
        }
        lastTime.set(particle, batch.time()[row]);
        double square = 0;
        for (int axis = 0; axis < dimension; axis++) {
            double state = batch.state()[row * dimension + axis];
            double move = wrap.move(state - states.set(particle * dimension + axis, state));
            square += move * move;
        }
        if (gaps.size() < SAMPLE) {
            gaps.add(gap);
        }
        if (square > 0 && rates.size() < SAMPLE) {
            rates.add(square / gap / dimension);
        }
    }

    Layout layout() {
        LabelSpan found = LabelSpan.of(roster.size() > 0 ? roster.labels() : new double[1]);
        LabelSpan span = model.labels().orElse(found);
        int distinct = span.distinct().orElse(found.distinct().orElseThrow());
        double[] sortedGaps = sorted(gaps.isEmpty() ? new double[] {1} : gaps.toDoubleArray());
        double step = quantile(sortedGaps, 0.5);
        return new Layout(
                LabelAxis.of(model, span.range(), distinct),
                model.form(),
                wrap,
                Math.max(roster.size(), distinct),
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
        double[] values = new double[Math.max(1, roster.size())];
        for (int particle = 0; particle < roster.size(); particle++) {
            values[particle] = states.getDouble(particle * dimension + axis);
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
