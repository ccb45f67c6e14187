package graphon.numerics.estimate;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.changes.OverTime;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.fields.FieldGrid;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.fields.Smoothing;
import graphon.numerics.forms.EdgeFit;
import graphon.numerics.forms.FormTest;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Population;
import graphon.numerics.paper.PaperMethod;
import graphon.numerics.sums.History;
import graphon.numerics.sums.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions from one snapshot. Each fit, and the choice of bandwidths, is done once and shared by later
 * questions; the bandwidths and the regimes are worked out in the common pool meanwhile, or by the caller if that has no
 * thread to spare. One thread uses an estimator.
 */
public final class Estimator {
    private final Snapshot snapshot;
    private final Map<Fitting, Fits> fits = new HashMap<>();
    private @Nullable ForkJoinTask<Smoothing> chosen;

    /** Whether the snapshot is of the whole run, and no part of it. */
    private final boolean whole;

    private record Fitting(Optional<DoubleUnaryOperator> force, boolean full) {}

    /** The fit by lag, and that of another form where one was asked for or the data call for it. */
    private record Fits(Deconvolution byLag, Optional<EdgeFit> other, boolean departs) {}

    public Estimator(Snapshot snapshot) {
        this(snapshot, true);
    }

    private Estimator(Snapshot snapshot, boolean whole) {
        this.snapshot = snapshot;
        this.whole = whole;
    }

    public Estimate answer(Question question) {
        Optional<History> all = snapshot.history();
        Optional<History> part = all.flatMap(
                history -> history.within(question.period().in(history.span().high())));
        if (all.isPresent() && part.isEmpty()) {
            return undetermined("No reading lies in the span of time that was asked for.");
        }
        return part.filter(history ->
                        history.rungs().size() < all.orElseThrow().rungs().size())
                .map(this::of)
                .orElse(this)
                .answerForAll(question);
    }

    private Estimator of(History part) {
        return new Estimator(new Snapshot(snapshot.counts(), snapshot.population(), Optional.of(part)), false);
    }

    private Estimate undetermined(String why) {
        List<String> notes = Stream.concat(Stream.of(why), ReadingNotes.of(snapshot.counts()).stream())
                .toList();
        return new Estimate(Status.UNDETERMINED, notes, snapshot.population(), snapshot.counts(), Optional.empty());
    }

    private Estimate answerForAll(Question question) {
        Optional<String> shortfall = Shortfall.of(snapshot);
        if (shortfall.isPresent()) {
            return undetermined(shortfall.get());
        }
        Population population = snapshot.population();
        History history = snapshot.history().orElseThrow();
        Interval labels = LabelSpan.of(snapshot.labels()).range();
        question.points().forEach(point -> FieldAnswers.check(point, history));
        // The longest first, so that the threads end together.
        List<ForkJoinTask<Estimate>> regimes = question.full() ? beginRegimes(question, history) : List.of();
        boolean withFields = question.full() || !question.points().isEmpty();
        if (chosen == null
                && (withFields || question.paper().isPresent())
                && question.bandwidths().isEmpty()) {
            int paths = (int) Math.min(Integer.MAX_VALUE, population.paths());
            chosen = ForkJoinTask.adapt(() -> Smoothing.chosen(history, paths)).fork();
        }
        Optional<ForkJoinTask<FieldGrid>> grid = question.full()
                ? Optional.of(ForkJoinTask.adapt(() -> FieldAnswers.grid(history, labels, smoothing(question)))
                        .fork())
                : Optional.empty();

        Fits found =
                fits.computeIfAbsent(new Fitting(question.force(), question.full()), fitting -> fit(history, fitting));
        Deconvolution fit = found.byLag;
        Verdict verdict = Verdict.on(fit, found.other, history.totals(), snapshot.counts());
        List<String> notes = new ArrayList<>(verdict.reason().stream().toList());
        notes.addAll(Notes.onCourse(history, population));
        notes.addAll(ReadingNotes.of(snapshot.counts()));
        notes.addAll(Notes.onFit(fit, history, population.paths(), whole));
        found.other
                .filter(other -> verdict.status() == Status.ESTIMATED)
                .ifPresent(other ->
                        notes.addAll(Notes.onForm(other, fit, history.layout().form())));
        Optional<Estimate.Curves> curves = verdict.status() == Status.ESTIMATED
                ? Optional.of(curves(question, history, found, notes))
                : Optional.empty();
        Optional<Estimate.Fields> fields = withFields
                ? Optional.of(FieldAnswers.of(
                        question, history, smoothing(question), grid.map(ForkJoinTask::join), fit, notes))
                : Optional.empty();
        Estimate.Course course = course(question, history, finished(regimes), curves);
        Estimate.Findings findings =
                new Estimate.Findings(history.layout(), history.span(), curves, fit, fields, course);
        return new Estimate(verdict.status(), List.copyOf(notes), population, snapshot.counts(), Optional.of(findings));
    }

    private List<ForkJoinTask<Estimate>> beginRegimes(Question question, History history) {
        return history.regimes().stream()
                .map(regime -> ForkJoinTask.adapt(
                                () -> of(regime.withoutEdges()).answerForAll(question.brief()))
                        .fork())
                .toList();
    }

    /** The pool begins with the first, so the caller begins with the last. */
    private static List<Estimate> finished(List<ForkJoinTask<Estimate>> regimes) {
        regimes.reversed().forEach(ForkJoinTask::quietlyJoin);
        return regimes.stream()
                .map(ForkJoinTask::join)
                .filter(regime -> regime.findings().isPresent())
                .toList();
    }

    private Estimate.Course course(
            Question question, History history, List<Estimate> regimes, Optional<Estimate.Curves> curves) {
        if (!question.full()) {
            return new Estimate.Course(history.timeline().changes(), List.of(), Optional.empty());
        }
        return new Estimate.Course(
                history.timeline().changes(),
                regimes,
                curves.filter(shown -> shown.measures().isPresent()
                                && snapshot.population().runs() == 1)
                        .flatMap(shown -> OverTime.of(
                                history.timeline(),
                                ((Graphon.ByLag) shown.graphon()).curve(),
                                history.epochs().get(0).grid().lag(),
                                history.layout().labels())));
    }

    private Fits fit(History history, Fitting fitting) {
        Deconvolution byLag = Deconvolution.of(
                history.epochs(),
                snapshot.labels(),
                fitting.force,
                fitting.full,
                whole ? 1 : history.timeline().dispersion());
        Optional<FormTest> test =
                history.edges().map(edges -> new FormTest(edges, snapshot.labels(), Math.max(1, byLag.dispersion())));
        Optional<FormTest.Departure> departure = history.layout().form() == Form.GENERAL
                ? test.map(forms -> new FormTest.Departure(forms.anySymmetric(), true))
                : test.flatMap(forms -> forms.departure(byLag.corrections().centring() > 0));
        // The sums by pair of labels are the whole run's, so a part is answered by lag.
        Optional<EdgeFit> other =
                departure.filter(found -> found.decisive() && whole).map(FormTest.Departure::fit);
        return new Fits(
                byLag,
                other.map(found -> fitting.force.map(found::withKnownForce).orElse(found)),
                departure.isPresent());
    }

    private Estimate.Curves curves(Question question, History history, Fits found, List<String> notes) {
        double g0 = question.g0();
        if (question.paper().isPresent()) {
            notes.add(
                    "The paper's estimator has no band and is often 30% to 80% off. The default method is far more accurate.");
            Bandwidths widths = question.bandwidths().orElseGet(() -> PaperMethod.bandwidths(smoothing(question)));
            Curve graphon = PaperMethod.graphon(
                    history, new KernelFields(history), widths, question.paper().get());
            return new Estimate.Curves(new Graphon.ByLag(graphon, 0).times(g0), Optional.empty(), Optional.empty());
        }
        if (found.other.isPresent()) {
            EdgeFit other = found.other.get();
            Optional<Curve> force = Optional.of(other.force().scaled(1, 1 / g0))
                    .filter(shown -> !found.byLag.corrections().readingError());
            return new Estimate.Curves(other.graphon().times(g0), force, Optional.empty());
        }
        Coupling coupling = found.byLag.coupling();
        notes.addAll(Notes.onCoupling(coupling, history.layout()));
        if (found.departs) {
            notes.add(
                    "The coupling also varies with position or direction, and g is its average. See --graphon general and directed.");
        }
        return new Estimate.Curves(
                coupling.graphon().times(g0), Optional.of(coupling.force().scaled(1, 1 / g0)), Optional.of(coupling));
    }

    private Smoothing smoothing(Question question) {
        return question.bandwidths()
                .map(given -> new Smoothing(given, given))
                .orElseGet(() -> Objects.requireNonNull(chosen).join());
    }
}
