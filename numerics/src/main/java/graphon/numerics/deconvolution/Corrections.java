package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.fold.StepTotals;

/**
 * How the normal equations are mended for the ways in which real readings depart from the model.
 *
 * @param readingError the row of the step before is the instrument, for error in a reading mimics a restoring force
 * @param commonForce each frame's mean is left out, for something unseen moves all particles together
 * @param midpoint how far the drift is taken from the start of a step (0) towards its middle (1). The start is exact
 *     for a simulation that writes every Euler step; the middle, to second order, for a process in continuous time.
 */
public record Corrections(boolean readingError, boolean commonForce, double midpoint) {
    static final Corrections NONE = new Corrections(false, false, 0);

    private static final double STANDARD_ERRORS = 5;

    /** Reading error that shows as less than this correlation biases F by about twice as much. */
    private static final double LEAST_CORRELATION = 0.012;

    private static final double LEAST_SHARED_EXCESS = 0.25;

    /** Below the first relaxation the choice hardly matters; above the second the sampling is plainly coarse. */
    private static final Interval COARSE = new Interval(0.03, 0.12);

    /** The corrections that the residuals of an uncorrected fit call for. */
    static Corrections calledFor(Residuals residuals, StepTotals totals) {
        boolean readingError = -residuals.successive() > Math.max(LEAST_CORRELATION, STANDARD_ERRORS / Math.sqrt(totals.count()));
        boolean commonForce = residuals.shared() - 1 > Math.max(LEAST_SHARED_EXCESS, STANDARD_ERRORS * Math.sqrt(2 / totals.sharedFrames()));
        double coarse = (COARSE.clamp(residuals.relaxation()) - COARSE.low()) / COARSE.length();
        return new Corrections(readingError, commonForce, readingError ? 0 : coarse);
    }
}
