package graphon.protocol.output;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.changes.Change;
import graphon.numerics.changes.OverTime;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.intake.Layout;
import graphon.protocol.settings.TimeScale;
import graphon.protocol.text.CalendarTime;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Writes an estimate as JSON; docs/output.md describes the fields. A value that is not known is {@code null}. */
public final class EstimateJson {
    private final Answer answer;

    private EstimateJson(Answer answer) {
        this.answer = answer;
    }

    public static Tree of(Answer answer) {
        return new EstimateJson(answer).tree(answer.estimate());
    }

    public static Tree of(Change change, TimeScale scale) {
        return new Tree()
                .with("time", time(change.time(), scale))
                .with("detected", time(change.detected(), scale))
                .with("size", change.size());
    }

    private Tree tree(Estimate estimate) {
        Tree tree = new Tree()
                .with("status", estimate.status().word())
                .with("notes", estimate.notes())
                .with("particles", estimate.particles())
                .with("runs", estimate.population().runs())
                .with("readings", estimate.readings().byName());
        curves(estimate, tree)
                .with(
                        "changes",
                        estimate.changes().stream()
                                .map(change -> of(change, answer.scale()))
                                .toList())
                .with("regimes", estimate.regimes().stream().map(this::regime).toList());
        estimate.findings()
                .ifPresent(findings ->
                        findings(findings, estimate.labels(), answer.settings().question(), tree));
        return tree.with("input", input())
                .with("settings", answer.settings().shown())
                .with("version", answer.version());
    }

    private Tree regime(Estimate regime) {
        return curves(
                regime,
                span(regime.findings().orElseThrow().span())
                        .with("status", regime.status().word()));
    }

    private Tree curves(Estimate estimate, Tree tree) {
        estimate.curves()
                .ifPresent(curves -> tree.with("graphon", graphon(curves.graphon()))
                        .withAny("range", curves.measures().map(found -> figure(found.range())))
                        .withAny("strength", curves.measures().map(found -> figure(found.strength())))
                        .withAny("force", curves.force().map(force -> curve("z", force))));
        return tree.withAny(
                "truth",
                answer.truth()
                        .flatMap(truth -> truth.error(estimate))
                        .map(error -> new Tree().with("graphonError", error)));
    }

    private Tree input() {
        Tree input = new Tree().with("source", answer.source());
        answer.account()
                .ifPresent(account -> input.with("form", account.form())
                        .with("separator", account.format())
                        .with("decimalComma", account.decimalComma())
                        .with("time", account.time().isEmpty() ? account.timeRemark() : account.time())
                        .with("label", account.label())
                        .with("state", account.state())
                        .withAny("run", account.run())
                        .with("ignored", account.ignored()));
        return input.with("damaged", answer.damaged());
    }

    private Tree overTime(OverTime course) {
        return new Tree()
                .with(
                        "from",
                        course.spans().stream().map(span -> time(span.low())).toList())
                .with(
                        "to",
                        course.spans().stream().map(span -> time(span.high())).toList())
                .with("lag", course.lag())
                .with("value", course.value())
                .with("halfWidth", course.halfWidth());
    }

    private Tree span(Interval span) {
        return new Tree().with("from", time(span.low())).with("to", time(span.high()));
    }

    private void findings(Estimate.Findings findings, double[] labels, Question question, Tree tree) {
        Deconvolution fit = findings.fit();
        Layout layout = findings.layout();
        tree.withAny("overTime", findings.course().overTime().map(this::overTime))
                .with("sigmaSquared", fit.diffusion())
                .with("readingError", fit.readingError())
                .with(
                        "diagnostics",
                        new Tree()
                                .with("explainedHeldOut", fit.heldOut().orElse(Double.NaN))
                                .with("residualAutocorrelation", fit.residuals().successive())
                                .with("sharedNoise", fit.residuals().shared())
                                .with("dispersion", fit.dispersion())
                                .with("relaxationPerStep", fit.residuals().relaxation())
                                .with("shareFitted", fit.used()))
                .with(
                        "state",
                        new Tree()
                                .with("dimension", layout.dimension())
                                .with("period", layout.wrap().period()))
                .with("span", span(findings.span()))
                .with("sampling", new Tree().with("step", layout.step()).with("maxGap", layout.maxGap()))
                .with(
                        "labels",
                        new Tree()
                                .with("topology", layout.labels().ring() ? "ring" : "line")
                                .with("from", layout.labels().low())
                                .with("length", layout.labels().length())
                                .with(
                                        "values",
                                        labels.length <= Layout.FEW
                                                ? Arrays.stream(labels).sorted().toArray()
                                                : new double[0]))
                .with(
                        "freeTerm",
                        new Tree()
                                .with("label", fit.freeTerm().label())
                                .with("state", fit.freeTerm().state())
                                .with("value", fit.freeTerm().value()));
        findings.fields().ifPresent(fields -> {
            fields.diffusion().ifPresent(diffusion -> tree.with("diffusion", curve("state", diffusion)));
            Bandwidths density = fields.bandwidths().density();
            Bandwidths drift = fields.bandwidths().drift();
            tree.with(
                    "bandwidths",
                    new Tree()
                            .with(
                                    "density",
                                    new Tree().with("label", density.label()).with("state", density.state()))
                            .with(
                                    "drift",
                                    new Tree()
                                            .with("time", drift.time())
                                            .with("label", drift.label())
                                            .with("state", drift.state())));
            tree.with(
                    "points",
                    IntStream.range(0, fields.points().size())
                            .mapToObj(k -> point(
                                    question.points().get(k), fields.points().get(k)))
                            .toList());
            fields.grid()
                    .ifPresent(grid -> tree.with(
                            "grid",
                            new Tree()
                                    .with(
                                            "time",
                                            Arrays.stream(grid.time())
                                                    .mapToObj(this::time)
                                                    .toList())
                                    .with("label", grid.label())
                                    .with("state", grid.state())
                                    .with("density", grid.density())
                                    .with("drift", grid.drift())));
        });
    }

    private Tree point(Question.Point point, KernelFields.Value value) {
        return new Tree()
                .with("time", time(point.time()))
                .with("label", point.label())
                .with("state", point.state())
                .with("density", value.density())
                .with("drift", value.drift());
    }

    private static Tree graphon(Graphon graphon) {
        if (graphon instanceof Graphon.General general) {
            return new Tree()
                    .with("label", general.label())
                    .with("value", general.value())
                    .with("lower", general.edge(-1))
                    .with("upper", general.edge(1))
                    .with("form", "general");
        }
        Graphon.ByLag byLag = (Graphon.ByLag) graphon;
        return curve("lag", byLag.curve())
                .with("scaledAt", byLag.scaledAt())
                .with("form", byLag.directed() ? "directed" : "lag");
    }

    private static Tree figure(Coupling.Figure figure) {
        return new Tree()
                .with("value", figure.value())
                .with("lower", figure.value() - figure.halfWidth())
                .with("upper", figure.value() + figure.halfWidth());
    }

    private static Tree curve(String axis, Curve curve) {
        Tree tree = new Tree().with(axis, curve.at()).with("value", curve.value());
        if (curve.halfWidth().isPresent()) {
            tree.with(
                            "lower",
                            IntStream.range(0, curve.at().length)
                                    .mapToDouble(curve::lower)
                                    .toArray())
                    .with(
                            "upper",
                            IntStream.range(0, curve.at().length)
                                    .mapToDouble(curve::upper)
                                    .toArray());
        }
        return tree;
    }

    private Object time(double time) {
        return time(time, answer.scale());
    }

    private static Object time(double time, TimeScale scale) {
        return scale.calendar() ? CalendarTime.iso(time) : (Object) time;
    }
}
