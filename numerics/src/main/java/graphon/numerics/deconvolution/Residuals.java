package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.frames.StepTotals;
import org.ejml.simple.SimpleMatrix;

/**
 * What a fit leaves unexplained. The model says that this is white noise, independent between particles.
 *
 * @param variance of a unit step, in the layout's units
 * @param successive the correlation of each residual with the particle's one before, each frame's mean aside
 * @param doubt how far that may be off because the lagged sums take only a sample of a drift that changes
 * @param shared the variance of the frames' mean residuals, over what independent noise would give
 * @param forced the share of the variance that is common to a frame and lasts into the next: a force, not noise
 * @param relaxation the share of a displacement that the drift undoes in one step
 */
public record Residuals(
        double variance, double successive, double doubt, double shared, double forced, double relaxation) {
    /** The sums are floats: below this share of the whole, a difference of squares is rounding. */
    private static final double RESOLUTION = 1e-6;

    /** About how many numbers a fit can adjust. */
    private static final int FREEDOM = 50;

    static Residuals of(Pooled sums, SimpleMatrix theta) {
        SimpleMatrix c = Pooled.residual(theta);
        StepTotals totals = sums.totals;
        double between = Math.max(0, Matrices.quadratic(sums.plainBetween, c));
        double within = Math.max(Matrices.quadratic(sums.plain, c) - between, least(totals));
        double frames = totals.sharedFrames();
        double betweenLagged = Matrices.quadratic(sums.laggedBetween, c);
        int rate = sums.grid.unknowns();
        SimpleMatrix undone = sums.lagged.cols(rate, rate + 1).minus(sums.laggedBetween.cols(rate, rate + 1));
        SimpleMatrix drift = theta.concatRows(Matrices.column(0));
        double driftChange = Matrices.quadratic(sums.lagged, drift) - Matrices.quadratic(sums.laggedBetween, drift);
        double driftSize = Matrices.quadratic(sums.plain, drift) - Matrices.quadratic(sums.plainBetween, drift);
        // Where the drift dwarfs the noise, its answer to the last step's noise is lost in its own course. But it
        // cannot relax much faster than it changes.
        double fastest = driftSize > 0
                ? 1.5 * Math.max(0, driftChange / driftSize - totals.unpreceded() / totals.exposure())
                : 0;
        return new Residuals(
                (within + between) / totals.count(),
                new Interval(-1, 1).clamp(1 - (Matrices.quadratic(sums.lagged, c) - betweenLagged) / within),
                Math.abs(driftChange) / within / 2,
                frames > 0 ? between / frames / (within / (totals.count() - frames)) : 1,
                Math.max(0, between - betweenLagged) / (within + between),
                Math.min(fastest, theta.dot(undone.rows(0, rate)) / within));
    }

    /** The variance of a unit step, less a share of each frame's mean. */
    static double variance(SimpleMatrix centred, double centring, StepTotals totals, SimpleMatrix theta) {
        return Math.max(Matrices.quadratic(centred, Pooled.residual(theta)), least(totals))
                / (totals.count() - centring * totals.sharedFrames());
    }

    /** A handful of steps can be fitted exactly, which says nothing about their noise. */
    private static double least(StepTotals totals) {
        return totals.squares() * Math.max(RESOLUTION, Math.exp(-totals.count() / FREEDOM));
    }
}
