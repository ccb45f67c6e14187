package graphon.numerics.estimate;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Curve;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.fields.FieldGrid;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.fields.Smoothing;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Layout;
import graphon.numerics.paper.PaperMethod;
import graphon.numerics.paper.PaperParameters;
import graphon.numerics.sums.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions from one snapshot. The deconvolution and the choice of bandwidths are done once, side by
 * side, and shared by later questions. One thread uses an estimator.
 */
public final class Estimator {
    private static final int GRID_TIMES = 9;
    private static final int GRID_LABELS = 33;
    private static final int GRID_STATES = 41;

    private final Snapshot snapshot;
    private @Nullable Deconvolution fit;
    private @Nullable CompletableFuture<Smoothing> chosen;

    public Estimator(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    public Estimate answer(Question question) {
        int particles = snapshot.labels().length;
        List<String> notes = new ArrayList<>(Notes.onReadings(snapshot.counts()));
        Optional<String> shortfall = Shortfall.of(snapshot);
        if (shortfall.isPresent()) {
            notes.add(0, shortfall.get());
            return new Estimate(Status.UNDETERMINED, notes, particles, snapshot.counts(), Optional.empty());
        }
        Snapshot.History history = snapshot.history().orElseThrow();
        question.points().forEach(point -> check(point, history));
        boolean smoothed = question.grid()
                || !question.points().isEmpty()
                || question.paper().isPresent();
        if (chosen == null && smoothed && question.bandwidths().isEmpty()) {
            chosen = CompletableFuture.supplyAsync(() -> Smoothing.chosen(history, particles));
        }
        if (fit == null) {
            fit = Deconvolution.of(history.epochs(), snapshot.labels());
        }
        Verdict verdict = Verdict.on(fit, history.totals());
        verdict.reason().ifPresent(reason -> notes.add(0, reason));
        notes.addAll(Notes.onFit(fit, history, particles));
        Optional<Estimate.Curves> curves = verdict.status() == Status.ESTIMATED
                ? Optional.of(curves(question, history, fit, notes))
                : Optional.empty();
        Optional<Estimate.Fields> fields = question.grid() || !question.points().isEmpty()
                ? Optional.of(fields(question, history, notes))
                : Optional.empty();
        Estimate.Findings findings = new Estimate.Findings(history.layout(), history.span(), curves, fit, fields);
        return new Estimate(verdict.status(), List.copyOf(notes), particles, snapshot.counts(), Optional.of(findings));
    }

    private Estimate.Curves curves(
            Question question, Snapshot.History history, Deconvolution weighted, List<String> notes) {
        Coupling coupling = weighted.coupling();
        if (question.paper().isEmpty()) {
            notes.addAll(Notes.onCoupling(coupling));
            Curve force = coupling.force().scaled(1, 1 / question.g0());
            return new Estimate.Curves(
                    coupling.graphon().scaled(1, question.g0()), Optional.of(force), coupling.scaledAt());
        }
        notes.add(
                "The paper's estimator has no band and is often 30% to 80% off. The default method is far more accurate.");
        KernelFields fields = new KernelFields(history);
        Bandwidths widths = question.bandwidths().orElseGet(() -> PaperMethod.bandwidths(smoothing(question)));
        Curve graphon =
                PaperMethod.graphon(history, fields, widths, question.paper().get());
        return new Estimate.Curves(graphon.scaled(1, question.g0()), Optional.empty(), 0);
    }

    private Estimate.Fields fields(Question question, Snapshot.History history, List<String> notes) {
        KernelFields fields = new KernelFields(history);
        Smoothing widths = smoothing(question);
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
        return new Estimate.Fields(
                widths, values, question.grid() ? Optional.of(grid(fields, history, widths)) : Optional.empty());
    }

    private FieldGrid grid(KernelFields fields, Snapshot.History history, Smoothing widths) {
        double[] times = history.span().points(GRID_TIMES);
        double[] labels = LabelSpan.of(snapshot.labels()).range().points(GRID_LABELS);
        double[] states = fields.states().points(GRID_STATES);
        FieldGrid forDrift = fields.on(times, labels, states, widths.drift(), fields.floor(1));
        FieldGrid forDensity = fields.on(times, labels, states, widths.density(), fields.floor(1));
        return new FieldGrid(
                times, labels, states, forDensity.density(), forDrift.driftWhereDenserThan(fields.floor(1)));
    }

    private Smoothing smoothing(Question question) {
        return question.bandwidths()
                .map(given -> new Smoothing(given, given))
                .orElseGet(() -> Objects.requireNonNull(chosen).join());
    }

    private static void check(Question.Point point, Snapshot.History history) {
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
