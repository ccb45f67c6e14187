package graphon.numerics.fields;

import graphon.numerics.Interval;
import graphon.numerics.frames.StepTotals;
import graphon.numerics.intake.Layout;
import graphon.numerics.kernel.Slice;
import graphon.numerics.sums.History;
import java.util.List;

/** The bandwidths in use. The density is of one moment, so its time bandwidth is not used. */
public record Smoothing(Bandwidths density, Bandwidths drift) {
    /** Each further dimension thins the readings near a point. The risks see the first coordinate alone. */
    private static final double WIDER_PER_DIMENSION = 1.3;

    /** The bandwidths of least estimated error; see {@link DensityRisk} and {@link DriftRisk}. */
    public static Smoothing chosen(History history, int particles) {
        KernelFields fields = new KernelFields(history);
        Layout layout = fields.layout();
        StepTotals totals = history.totals();
        double diffusion = totals.unweightedSquares() / totals.count() * layout.move() * layout.move() / layout.step();
        List<Slice> slices = fields.slices();
        double length = layout.labels().length();
        double cell = length / (slices.get(0).readings().length - 1);
        double states = fields.states().length() / 2;
        double duration = slices.getLast().time() - slices.get(0).time() + layout.step();
        double shrink = Math.pow(particles, -1.0 / 6);
        // A kernel narrower than the labels' spacing would leave labels between sensors with no estimate.
        double spacing = length * layout.labels().spacing();

        DensityRisk densityRisk = new DensityRisk(fields, particles, diffusion);
        double[] density = WidthSearch.minimise(
                widths -> densityRisk.of(widths[0], widths[1]),
                new double[] {0.25 * length * shrink, 2.4 * densityRisk.spread() * shrink},
                List.of(
                        new Interval(Math.max(1.5 * densityRisk.finestLabel(), spacing), 2 * length),
                        new Interval(1.5 * densityRisk.finestState(), states)));

        DriftRisk driftRisk = new DriftRisk(fields, diffusion);
        double[] drift = WidthSearch.minimise(
                widths -> driftRisk.of(widths[0], widths[1], widths[2]),
                new double[] {duration / 6, 1.5 * density[0], 1.5 * density[1]},
                List.of(
                        new Interval(driftRisk.finestTime(), 2 * duration),
                        new Interval(Math.max(2.5 * cell, spacing), 2 * length),
                        new Interval(1.3 * driftRisk.finestState(), states)));

        double wider = Math.pow(WIDER_PER_DIMENSION, layout.dimension() - 1);
        return new Smoothing(
                new Bandwidths(drift[0], wider * density[0], wider * density[1]),
                new Bandwidths(drift[0], wider * drift[1], wider * drift[2]));
    }
}
