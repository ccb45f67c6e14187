package graphon.numerics.estimate;

import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Presence;
import graphon.numerics.forms.EdgeFit;
import graphon.numerics.frames.StepTotals;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import java.util.Optional;

/** Decides whether a fit's curves deserve to be shown, and says why not. */
record Verdict(Status status, Optional<String> reason) {
    /** With no interaction, the search over shapes of g and F reaches about a third of this χ². */
    private static final double SIGNIFICANT = 36;

    private static final double NEGLIGIBLE_SHARE = 0.02;
    private static final double TOO_VAGUE = 0.6;

    /** With fewer steps, the fit would use up the residuals by which it is checked. */
    static final int FEWEST_STEPS = 200;

    /** A drift that undoes a whole displacement within a step is beyond any correction. */
    static final double TOO_COARSE = 1;

    /** Of the readings. A sensor is seldom moved or reset; a phase wraps all the time. */
    private static final double MANY_JUMPS = 5e-4;

    private static final int FEW_JUMPS = 30;

    /** On the fit by lag, or on that of another form where there is one. */
    static Verdict on(Deconvolution fit, Optional<EdgeFit> other, StepTotals totals, Counts counts) {
        if (counts.of(Fate.JUMPED) > Math.max(FEW_JUMPS, MANY_JUMPS * counts.of(Fate.ACCEPTED))) {
            return undetermined(
                    "The states jump " + Numbers.count(counts.of(Fate.JUMPED)) + " times, far beyond their usual step, "
                            + "which the model does not allow. If they wrap, as phases do, give --state-period.");
        }
        if (totals.count() < FEWEST_STEPS) {
            return undetermined("There are too few steps to tell a coupling from noise. A longer record would help.");
        }
        if (fit.residuals().relaxation() > TOO_COARSE) {
            return undetermined(
                    "The sampling is too coarse for the dynamics: a particle forgets its state within about one step. "
                            + "Readings taken more often would help.");
        }
        Presence presence = fit.presence();
        boolean present = presence.significance() > SIGNIFICANT
                || other.filter(found -> 2 * found.logEvidence() > SIGNIFICANT).isPresent();
        boolean sharp = other.map(EdgeFit::vagueness).orElse(fit.coupling().vagueness()) < TOO_VAGUE;
        if (present && sharp) {
            return new Verdict(Status.ESTIMATED, Optional.empty());
        }
        if (presence.bound() < NEGLIGIBLE_SHARE && (other.isEmpty() || !present)) {
            return new Verdict(
                    Status.NO_INTERACTION,
                    Optional.of("The particles move as if alone: an interaction could make up at most "
                            + Numbers.percent(presence.bound()) + " of the drift's variance."));
        }
        return undetermined(
                present
                        ? "The particles interact, but the data cannot tell how the coupling falls with the lag. More readings "
                                + "would help, above all from times when the labels' states differ."
                        : "The data show no clear interaction, but cannot rule one out. A longer record would help, or a start "
                                + "in which the labels' states differ.");
    }

    private static Verdict undetermined(String reason) {
        return new Verdict(Status.UNDETERMINED, Optional.of(reason));
    }
}
