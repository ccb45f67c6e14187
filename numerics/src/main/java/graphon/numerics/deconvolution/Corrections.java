package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.frames.StepTotals;

/**
 * How the normal equations are mended for the ways in which real readings depart from the model.
 *
 * @param readingError the row of the step before is the instrument, for error in a reading mimics a restoring force
 * @param centring the share of each frame's mean that is left out, for something unseen moves the particles together
 * @param midpoint how far the drift is taken from the start of a step (0) towards its middle (1). The start is exact
 *     for a simulation that writes every Euler step; the middle, to second order, for a process in continuous time.
 */
public record Corrections(boolean readingError, double centring, double midpoint) {
    static final Corrections NONE = new Corrections(false, 0, 0);

    /** A little of the frames' means is always kept: nothing else tells the free term's constant. */
    private static final double WHOLLY = 0.9999;

    private static final double STANDARD_ERRORS = 5;

    /** Reading error that shows as less than this correlation biases F by about twice as much. */
    private static final double LEAST_CORRELATION = 0.012;

    private static final double LEAST_SHARED_EXCESS = 0.25;

    /** Below the first relaxation the choice hardly matters; above the second the sampling is plainly coarse. */
    private static final Interval COARSE = new Interval(0.03, 0.12);

    /** The corrections that the residuals of an uncorrected fit call for. */
    static Corrections calledFor(Residuals residuals, StepTotals totals) {
        boolean readingError = -residuals.successive()
                > Math.max(Math.max(LEAST_CORRELATION, residuals.doubt()), STANDARD_ERRORS / Math.sqrt(totals.count()));
        boolean commonForce = residuals.shared() - 1
                > Math.max(LEAST_SHARED_EXCESS, STANDARD_ERRORS * Math.sqrt(2 / totals.sharedFrames()));
        // Shared noise only makes the means less precise. A shared force, which lasts, biases them.
        double meansVariance = residuals.shared() * totals.sharedFrames() / totals.count();
        boolean lasting = residuals.forced() / meansVariance > STANDARD_ERRORS / Math.sqrt(totals.sharedFrames());
        double centring = !commonForce ? 0 : lasting ? WHOLLY : Math.min(WHOLLY, 1 - 1 / residuals.shared());
        return new Corrections(readingError, centring, readingError ? 0 : coarseness(residuals));
    }

    static double coarseness(Residuals residuals) {
        return (COARSE.clamp(residuals.relaxation()) - COARSE.low()) / COARSE.length();
    }

    public boolean commonForce() {
        return centring == WHOLLY;
    }
}
