package graphon.numerics.estimate;

import graphon.numerics.Curve;
import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.fields.Diffusion;
import graphon.numerics.fields.FieldGrid;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.fields.Smoothing;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import graphon.numerics.paper.PaperParameters;
import graphon.numerics.sums.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The part of an answer that comes from the kernel sums: density, drift and σ² by state. */
final class FieldAnswers {
    private static final int GRID_TIMES = 9;
    private static final int GRID_LABELS = 33;
    private static final int GRID_STATES = 41;

    private FieldAnswers() {}

    static Estimate.Fields of(
            Question question,
            History history,
            Smoothing widths,
            Optional<FieldGrid> grid,
            Deconvolution fit,
            List<String> notes) {
        KernelFields fields = new KernelFields(history);
        double floor = question.paper()
                .map(PaperParameters::densityFloor)
                .orElse(OptionalDouble.empty())
                .orElse(fields.floor(history.layout().dimension()));
        List<KernelFields.Value> values = new ArrayList<>();
        for (Question.Point point : question.points()) {
            double[] state =
                    point.state().stream().mapToDouble(Double::doubleValue).toArray();
            KernelFields.Value forDrift = fields.at(point.time(), point.label(), state, widths.drift(), floor);
            double density = fields.at(point.time(), point.label(), state, widths.density(), floor)
                    .density();
            values.add(new KernelFields.Value(density, forDrift.drift()));
            if (!(forDrift.density() >= floor)) {
                notes.add("Hardly any reading is near point " + values.size() + ", so its drift says little.");
            }
        }
        if (!question.full()) {
            return new Estimate.Fields(widths, values, Optional.empty(), Optional.empty());
        }
        // With reading error, the size of a step depends on the error in the state that it starts from.
        Optional<Curve> diffusion =
                fit.corrections().readingError() ? Optional.empty() : Diffusion.byState(fields, fit.diffusion());
        return new Estimate.Fields(widths, values, grid, diffusion);
    }

    static FieldGrid grid(History history, Interval labelRange, Smoothing widths) {
        KernelFields fields = new KernelFields(history);
        double[] times = history.span().points(GRID_TIMES);
        double[] labels = labelRange.points(GRID_LABELS);
        double[] states = fields.states().points(GRID_STATES);
        FieldGrid forDrift = fields.steadyOn(times, labels, states, widths.drift(), fields.floor(1));
        FieldGrid forDensity = fields.on(times, labels, states, widths.density(), fields.floor(1));
        return new FieldGrid(
                times, labels, states, forDensity.density(), forDrift.driftWhereDenserThan(fields.floor(1)));
    }

    static void check(Question.Point point, History history) {
        Layout layout = history.layout();
        if (point.state().size() != layout.dimension()) {
            throw new InputException("--at needs a time, a label and a state of " + layout.dimension() + " number"
                    + (layout.dimension() > 1 ? "s." : "."));
        }
        if (!history.span().padded(layout.step()).contains(point.time())) {
            throw new InputException("The time of an --at point is outside the span of the readings.");
        }
        LabelAxis axis = layout.labels();
        if (!axis.ring() && !new Interval(0, 1).padded(axis.spacing()).contains(axis.place(point.label()))) {
            throw new InputException(
                    "The --at label " + Numbers.brief(point.label()) + " is outside the labels, which run from "
                            + Numbers.brief(axis.low()) + " to " + Numbers.brief(axis.label(1)) + ".");
        }
    }
}
