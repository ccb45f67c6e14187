package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import org.ejml.simple.SimpleMatrix;

/**
 * What a fit leaves unexplained. The model says that this is white noise, independent between particles.
 *
 * @param variance of a unit step, in the layout's units
 * @param successive the correlation of each residual with the particle's one before
 * @param shared the variance of the frames' mean residuals, over what independent noise would give
 * @param relaxation the share of a displacement that the drift undoes in one step
 */
public record Residuals(double variance, double successive, double shared, double relaxation) {
    /** The sums are floats: below this share of the whole, a difference of squares is rounding. */
    private static final double RESOLUTION = 1e-6;

    static Residuals of(Pooled sums, SimpleMatrix theta) {
        SimpleMatrix c = Pooled.residual(theta);
        double squares = squares(sums, theta);
        double variance = squares / sums.totals.count();
        double frames = sums.totals.sharedFrames();
        int rate = sums.grid.unknowns();
        return new Residuals(
                variance,
                1 - Matrices.quadratic(sums.lagged, c) / squares,
                frames > 0 ? Matrices.quadratic(sums.between, c) / frames / variance : 1,
                theta.dot(sums.lagged.extractMatrix(0, rate, rate, rate + 1)) / squares);
    }

    static double squares(Pooled sums, SimpleMatrix theta) {
        return Math.max(Matrices.quadratic(sums.plain, Pooled.residual(theta)), RESOLUTION * sums.totals.squares());
    }
}
