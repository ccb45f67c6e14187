package graphon.numerics.estimate;

import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.forms.EdgeFit;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.Layout;
import graphon.numerics.sums.Slice;
import graphon.numerics.sums.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The plain sentences that tell a user what was left out or corrected. */
final class Notes {
    private static final double MANY_UNUSED = 0.2;
    private static final double FEW_SILENCED = 0.002;
    private static final double COARSE = 0.25;
    private static final double PERSISTENT = 0.1;

    private static final String ONE_WAY =
            "The coupling differs by direction, so the answer is a directed g(u - v): at a positive lag, "
                    + "the particle with the lower label acts on the other. --graphon lag gives the average of both.";

    private Notes() {}

    static List<String> onReadings(Counts counts) {
        List<String> notes = new ArrayList<>();
        BiConsumer<Fate, String> note = (fate, what) -> {
            long count = counts.of(fate);
            if (count > 0) {
                notes.add(Numbers.count(count) + (count == 1 ? " reading was " : " readings were ") + what);
            }
        };
        note.accept(Fate.SET_ASIDE, "set aside as wild: far beyond the particle's usual step.");
        note.accept(Fate.LATE, "left out for coming later than --lateness allows.");
        note.accept(Fate.CONFLICTING, "rejected: the particle already had another state at that time, which was kept.");
        note.accept(Fate.LABEL_OUTSIDE, "rejected for a label outside the system's range; see --label-range.");
        note.accept(Fate.LABEL_MOVED, "rejected: the particle had another label before.");
        note.accept(Fate.NOT_FINITE, "rejected for a time, label or state that is not a finite number.");
        return notes;
    }

    static List<String> onFit(Deconvolution fit, Snapshot.History history, int particles) {
        List<String> notes = new ArrayList<>();
        Layout layout = history.layout();
        double inFrames = history.slices().stream().mapToDouble(Slice::count).sum() - particles;
        double unused = 1 - history.totals().count() / layout.dimension() / inFrames;
        if (unused > MANY_UNUSED) {
            notes.add(Numbers.percent(unused)
                    + " of the readings start no step: the sensor was stuck or a copy, or its next reading "
                    + "came more than "
                    + Numbers.brief(layout.maxGap()) + " later, which --max-gap can change.");
        } else if (history.totals().silenced() > FEW_SILENCED * history.totals().count()) {
            notes.add(Numbers.count((long) history.totals().silenced() / layout.dimension())
                    + " steps were left out, while a sensor was stuck or two were copies of each other.");
        }
        if (history.totals().count() < Verdict.FEWEST_STEPS) {
            return notes;
        }
        if (fit.used() < 1) {
            notes.add("Only the " + Numbers.percent(fit.used())
                    + " of the record in which nearly all particles were read was fitted.");
        }
        if (fit.corrections().readingError()) {
            notes.add("The readings have an error of about " + Numbers.brief(fit.readingError())
                    + ", which was corrected for.");
        }
        if (fit.corrections().commonForce()) {
            notes.add("Something unseen moves the particles together, so only their differences were used.");
        }
        if (!fit.corrections().readingError()
                && new Interval(COARSE, Verdict.TOO_COARSE)
                        .contains(fit.residuals().relaxation())) {
            notes.add("The sampling is coarse: the drift undoes "
                    + Numbers.percent(fit.residuals().relaxation())
                    + " of a displacement within one step. This was corrected for, to second order.");
        }
        if (fit.residuals().successive() > PERSISTENT + fit.residuals().doubt()) {
            notes.add("The unexplained movement persists from step to step (correlation "
                    + Numbers.significant(fit.residuals().successive(), 2) + "), as with inertia or slow forcing. "
                    + "The model has neither, so read the result as an effective coupling.");
        }
        return notes;
    }

    static List<String> onForm(EdgeFit other, Deconvolution byLag, Form asked) {
        List<String> notes = new ArrayList<>();
        if (asked == Form.AUTO) {
            notes.add(
                    other.graphon() instanceof Graphon.ByLag
                            ? ONE_WAY
                            : "The coupling is no function of the lag alone, so the answer is a general G(u, v). --graphon lag gives the average by lag.");
        }
        if (byLag.corrections().readingError() || byLag.corrections().commonForce()) {
            notes.add("This form's sums are not corrected for reading error or a common force: G's level may be shifted"
                    + (byLag.corrections().readingError() ? ", and F is left out." : "."));
        }
        return notes;
    }

    static List<String> onCoupling(Coupling coupling, Layout layout) {
        List<String> notes = new ArrayList<>();
        if (coupling.scaledAtPeak()) {
            notes.add("The weight at the smallest lag is not clearly above zero, so g is scaled at its peak, at lag "
                    + Numbers.brief(coupling.graphon().scaledAt()) + ".");
        }
        double mesh = layout.labels().length() / LagBasis.MESH_INTERVALS;
        if (layout.particles() > Layout.FEW && Math.abs(coupling.range().value()) < 1.5 * mesh) {
            notes.add("The coupling is about as short as the mesh over the labels, " + Numbers.brief(mesh)
                    + ", and may be shorter. Up to " + Layout.FEW
                    + " neighbouring particles on their own would resolve it.");
        }
        return notes;
    }
}
