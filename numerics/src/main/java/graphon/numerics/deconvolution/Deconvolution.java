package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.basis.Grid;
import graphon.numerics.fold.Epoch;
import graphon.numerics.frames.StepTotals;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Layout;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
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
 * @param heldOut the share of the movement that the interaction explains in unseen time; see {@link HeldOut}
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
        OptionalDouble heldOut,
        double diffusion,
        double readingError,
        double dispersion) {

    /** From this much scatter on, the smoothing was chosen for too little noise. */
    private static final double OVERDISPERSED = 1.5;

    private static final int MOST_ROUNDS = 2;
    private static final double LEAST_DISPERSION = 0.08;

    /**
     * Fits g and, unless it is known, the force. Too few epochs to show their own scatter are given
     * {@code usualDispersion}.
     */
    public static Deconvolution of(
            List<Epoch> epochs,
            double[] labels,
            Optional<DoubleUnaryOperator> knownForce,
            boolean holdOut,
            double usualDispersion) {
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
        Residuals residuals = Residuals.of(sums, fit.theta());
        double error = corrections.readingError() ? readingError(residuals, sums.totals) * layout.move() : 0;
        if (knownForce.isPresent()) {
            design = Design.of(design.profile(), grid.force().fitted(knownForce.get(), error), grid, pairs);
            factorisation = new Factorisation(design, equations);
            fit = factorisation.fit(equations, 1);
        }
        boolean measurable = sums.epochs.size() >= Uncertainty.FEWEST_EPOCHS;
        double assumed = measurable ? 1 : usualDispersion;
        fit = assumed > 1 ? factorisation.fit(equations, assumed) : fit;
        Uncertainty uncertainty = Uncertainty.of(fit, equations, sums);
        // Successive reading errors cancel in the sums, so there the noise is truly less than the residuals' variance.
        for (int round = 0;
                round < MOST_ROUNDS
                        && measurable
                        && (uncertainty.dispersion() > OVERDISPERSED || (corrections.readingError() && round == 0));
                round++) {
            assumed = Math.max(assumed * uncertainty.dispersion(), LEAST_DISPERSION);
            fit = factorisation.fit(equations, assumed);
            uncertainty = Uncertainty.of(fit, equations, sums);
        }
        double dispersion = assumed * uncertainty.dispersion();

        return new Deconvolution(
                new Readout(design, fit, uncertainty, pairs, layout, error)
                        .coupling(grid.lag().directed(), knownForce.isPresent()),
                FreeTerm.of(design, fit, layout, LabelSpan.of(labels).range()),
                Presence.of(design, fit, equations, sums.plain, sums.totals.exposure()),
                corrections,
                residuals,
                sums.totals.count() / Epoch.totalsOf(epochs).count(),
                holdOut
                        ? HeldOut.explained(
                                sums, design, factorisation, corrections.centring(), Math.max(1, dispersion))
                        : OptionalDouble.empty(),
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
        // The weighted mean favours quiet particles. The plain squares tell by how much, as far as they are noise.
        double left = residuals.variance() * totals.count();
        double unequal = totals.unweightedSquares() / totals.count() / (totals.squares() / totals.weights());
        double variance =
                noise * left / totals.weights() * Math.pow(unequal, Math.pow(Math.min(1, left / totals.squares()), 4));
        double relaxation = new Interval(0, 1).clamp(residuals.relaxation());
        if (corrections.readingError()) {
            // The error shows twice in a step, and once more through the drift that was worked out from it.
            variance *= Math.max(0, 1 + (2 + relaxation * relaxation) * residuals.successive());
        }
        // In continuous time the drift undoes some of a step's noise within the step; in an Euler step it does not.
        return variance * (1 + Math.max(0.5, Corrections.coarseness(residuals)) * relaxation);
    }
}
