package graphon.numerics.fields;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import graphon.numerics.kernel.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;

/**
 * An unbiased estimate, up to a constant, of the density's squared error at the particles' labels:
 *
 * <pre>
 *   ∫ μ² dx - 2 · mean of μ at the readings + 2 · (a particle's overlap with itself - with a stranger) / count
 * </pre>
 *
 * A cell of time may hold many readings of one particle, which are not independent. Their overlap is worked out for a
 * particle that diffuses within its label's spread, so the effective sample runs from one for each particle to one for
 * each reading. Cost: smoothing a few cells.
 */
final class DensityRisk {
    private static final int PROBES = 6;
    private static final int STATE_NODES = 96;
    private static final int LAGS = 16;

    private final Layout layout;
    private final Interval range;
    private final int particles;
    private final double diffusion;
    private final List<Probe> probes = new ArrayList<>();

    /** One cell, with the variance of the states round their label's mean. */
    private record Probe(Plane plane, double duration, double variance) {}

    DensityRisk(KernelFields fields, int particles, double diffusion) {
        layout = fields.layout();
        range = fields.states();
        this.particles = particles;
        this.diffusion = diffusion;
        List<Slice> slices = fields.slices();
        // Few particles need fewer label nodes, and more cells for a steady estimate.
        int halvings = Math.clamp(Math.getExponent(2.0 * (slices.get(0).readings().length - 1) / particles), 0, 2);
        int count = Math.min(halvings == 0 ? PROBES : PROBES * (2 << halvings), slices.size());
        for (int probe = 0; probe < count; probe++) {
            Slice slice = slices.get((2 * probe + 1) * slices.size() / (2 * count));
            Plane plane = Plane.empty(slice.readings().length, STATE_NODES);
            plane.add(slice, range);
            for (int k = 0; k < halvings; k++) {
                plane = plane.halved();
            }
            probes.add(new Probe(plane, slice.span().length(), variance(plane)));
        }
    }

    /** The standard deviation of the states round their label's mean. */
    double spread() {
        return Math.sqrt(probes.stream().mapToDouble(Probe::variance).average().orElseThrow());
    }

    double finestLabel() {
        return layout.labels().length() / (probes.get(0).plane.readings().length - 1);
    }

    double finestState() {
        return range.length() / (STATE_NODES - 1);
    }

    double of(double labelWidth, double stateWidth) {
        int labels = probes.get(0).plane.readings().length;
        Smoother smoother = Smoother.of(layout, labels, range, STATE_NODES, labelWidth, stateWidth);
        double risk = 0;
        for (Probe probe : probes) {
            double[][] mass = probe.plane.mass();
            double[] readings = probe.plane.readings();
            IntFunction<double[]> rows = smoother.apply(mass, readings);
            double[] near = smoother.apply(readings);
            double total = Arrays.stream(readings).sum();
            double own =
                    smoother.ownLabel() * excessOverlap(probe, smoother.ownState()) * Math.max(1, total / particles);
            for (int u = 0; u < labels; u++) {
                if (readings[u] > 0) {
                    double[] smooth = rows.apply(u);
                    double squares = Matrices.dot(smooth, smooth) * finestState() / near[u];
                    double fit = Matrices.dot(smooth, mass[u]);
                    risk += (readings[u] * (squares + 2 * own) - 2 * fit) / near[u] / total;
                }
            }
        }
        return risk;
    }

    private double excessOverlap(Probe probe, double peak) {
        DoubleUnaryOperator overlap = variance -> peak / Math.sqrt(1 + 2 * Math.PI * peak * peak * variance);
        double apart = 2 * probe.variance;
        double frames = Math.rint(probe.duration / layout.step()) + 1;
        double mean = peak / frames;
        for (int k = 0; k < LAGS && frames > 1; k++) {
            // Lags are crowded towards zero, where the overlap changes fastest.
            double from = Math.pow((double) k / LAGS, 2);
            double to = Math.pow((k + 1.0) / LAGS, 2);
            double lag = layout.step() + (from + to) / 2 * (frames - 2) * layout.step();
            double pairs = (1 - 1 / frames) * (to - from) * (2 - from - to);
            mean += pairs * overlap.applyAsDouble(apart * -Math.expm1(-diffusion * lag / apart));
        }
        return mean - overlap.applyAsDouble(apart);
    }

    private double variance(Plane plane) {
        LabelAxis axis = layout.labels();
        int labels = plane.readings().length;
        double width = axis.length() * Math.max(2.0 / labels, 4.0 / particles);
        IntFunction<double[]> smooth = Smoother.of(layout, labels, range, STATE_NODES, width, finestState())
                .apply(plane.mass(), plane.readings());
        double[] states = new Interval(0, range.length()).points(STATE_NODES);
        double squares = 0;
        double total = 0;
        for (int u = 0; u < labels; u++) {
            double[] row = smooth.apply(u);
            double mass = Arrays.stream(row).sum();
            double mean = Matrices.dot(row, states) / mass;
            for (int x = 0; x < STATE_NODES && mass > 0; x++) {
                squares += row[x] * (states[x] - mean) * (states[x] - mean);
            }
            total += mass;
        }
        return Math.max(squares / total, finestState() * finestState());
    }
}
