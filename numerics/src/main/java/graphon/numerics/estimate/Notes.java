package graphon.numerics.estimate;

import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.forms.EdgeFit;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Population;
import graphon.numerics.kernel.Slice;
import graphon.numerics.sums.History;
import java.util.ArrayList;
import java.util.List;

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

    static List<String> onCourse(History history, Population population) {
        List<String> notes = new ArrayList<>();
        int changes = history.timeline().changes().size();
        if (changes > 0) {
            notes.add("The coupling changed " + (changes == 1 ? "once" : changes + " times")
                    + ", so the estimate for the whole span mixes regimes. "
                    + (population.runs() > 1
                            ? "Runs were compared in the order in which they came."
                            : "Each regime is given too; --from and --to choose one."));
        }
        if (population.fewest() < 0.9 * population.labels().length) {
            notes.add(
                    "The runs have from " + Numbers.count(population.fewest()) + " to "
                            + Numbers.count(population.labels().length)
                            + " particles. Their sums were pooled as if one pair pulled alike in each, and F is given for the largest.");
        }
        return notes;
    }

    static List<String> onFit(Deconvolution fit, History history, long particles, boolean whole) {
        List<String> notes = new ArrayList<>();
        Layout layout = history.layout();
        double inFrames = history.slices().stream().mapToDouble(Slice::count).sum() - particles;
        double unused = 1 - history.totals().count() / layout.dimension() / inFrames;
        // A part of a run has slices that reach beyond its epochs.
        if (unused > MANY_UNUSED && whole) {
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
