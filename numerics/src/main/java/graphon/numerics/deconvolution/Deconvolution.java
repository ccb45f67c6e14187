package graphon.numerics.deconvolution;

import graphon.numerics.basis.Grid;
import graphon.numerics.fold.Epoch;
import graphon.numerics.fold.StepTotals;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Layout;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * The weighted deconvolution: the least-squares fit of
 *
 * <pre>
 *   ΔX_ik ≈ [ (1/n) Σ_j g(|u_i - u_j|) F(X_ik - X_j(t_k)) + a(u_i, X_ik) ] Δt
 * </pre>
 *
 * to the epochs' normal equations. It fits once, mends the equations for what the residuals show, and fits again with
 * the noise that the epochs' scatter shows. Its cost does not depend on the amount of data.
 *
 * @param used the share of the steps that the fit used; see {@link FullCompany}
 * @param diffusion σ², along one axis
 * @param readingError the standard deviation of the error in a reading, or zero if none shows
 * @param dispersion how many times the model's variance the estimate really has
 */
public record Deconvolution(
        Coupling coupling,
        FreeTerm freeTerm,
        Presence presence,
        Corrections corrections,
        Residuals residuals,
        double used,
        double diffusion,
        double readingError,
        double dispersion) {

    /** From this much scatter on, the smoothing was chosen for too little noise. */
    private static final double OVERDISPERSED = 1.5;

    public static Deconvolution of(List<Epoch> epochs, double[] labels) {
        Pooled sums = new Pooled(FullCompany.of(epochs));
        Grid grid = sums.grid;
        Layout layout = grid.layout();
        Pairs pairs = new Pairs(labels, layout.labels());
        Design design = Design.of(
                new LagProfile(grid.lag()), SimpleMatrix.identity(grid.force().count()), grid, pairs);

        Equations equations = new Equations(sums, Corrections.NONE);
        Factorisation factorisation = new Factorisation(design, equations);
        Fit fit = factorisation.fit(equations, 1);
        Corrections corrections = Corrections.calledFor(Residuals.of(sums, fit.theta()), sums.totals);
        if (!corrections.equals(Corrections.NONE)) {
            equations = new Equations(sums, corrections);
            factorisation = corrections.readingError() ? new Factorisation(design, equations) : factorisation;
            fit = factorisation.fit(equations, 1);
        }
        Uncertainty uncertainty = Uncertainty.of(fit, equations, sums);
        double dispersion = uncertainty.dispersion();
        if (dispersion > OVERDISPERSED) {
            fit = factorisation.fit(equations, dispersion);
            uncertainty = Uncertainty.of(fit, equations, sums);
        }

        Residuals residuals = Residuals.of(sums, fit.theta());
        double error = corrections.readingError() ? readingError(residuals, sums.totals) * layout.move() : 0;
        return new Deconvolution(
                Coupling.of(design, fit, uncertainty, pairs, layout, grid.lag().directed(), error),
                FreeTerm.of(design, fit, layout, LabelSpan.of(labels).range()),
                Presence.of(design, fit, equations, sums.plain, sums.totals.exposure()),
                corrections,
                residuals,
                sums.totals.count() / StepTotals.of(epochs).count(),
                diffusion(residuals, corrections, sums.totals) * layout.move() * layout.move() / layout.step(),
                error,
                dispersion);
    }

    /** Two successive steps share one reading's error, with opposite signs. */
    private static double readingError(Residuals residuals, StepTotals totals) {
        double covariance = residuals.successive() * residuals.variance() * totals.count();
        return Math.sqrt(Math.max(0, -covariance / totals.successiveScale()));
    }

    private static double diffusion(Residuals residuals, Corrections corrections, StepTotals totals) {
        double noise = corrections.commonForce() ? 1 - residuals.forced() : 1;
        double variance = noise * residuals.variance() * totals.unweightedSquares() / totals.squares();
        if (corrections.readingError()) {
            return variance * Math.max(0, 1 + 2 * residuals.successive());
        }
        // In continuous time the drift undoes some of a step's noise within the step; in an Euler step it does not.
        return variance * (1 + Math.max(0.5, corrections.midpoint()) * Math.max(0, residuals.relaxation()));
    }
}
