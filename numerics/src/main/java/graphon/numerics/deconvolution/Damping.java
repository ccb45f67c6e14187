package graphon.numerics.deconvolution;

import org.ejml.simple.SimpleMatrix;
import org.jspecify.annotations.Nullable;

/**
 * The share of each proposed change that an iteration takes. Where two priors win by turns, g would swing between them for
 * ever, so the share is halved whenever two changes in a row each undo half of the one before.
 */
final class Damping {
    private double share = 0.75;
    private @Nullable SimpleMatrix last;
    private boolean turnedBack;

    /** Changes are measured by the information. */
    double next(SimpleMatrix change, SimpleMatrix information) {
        boolean turnsBack = last != null && information.mult(last).dot(change.plus(0.5, last)) < 0;
        share /= turnsBack && turnedBack ? 2 : 1;
        turnedBack = turnsBack;
        last = change;
        return share;
    }
}
