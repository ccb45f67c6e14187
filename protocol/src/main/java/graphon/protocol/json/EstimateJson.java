package graphon.protocol.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import graphon.numerics.Curve;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Layout;
import graphon.protocol.settings.Settings;
import graphon.protocol.table.CalendarTime;
import graphon.protocol.table.TableAccount;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes an estimate as JSON; docs/output.md describes the fields. A value that is not known is {@code null}. */
public final class EstimateJson {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private final boolean calendar;

    /** What a figure's caption needs beside the estimate. */
    public record Caption(
            String version, String source, TableAccount table, Settings settings, OptionalDouble truthError) {}

    private EstimateJson(boolean calendar) {
        this.calendar = calendar;
    }

    public static void write(Estimate estimate, Caption caption, Writer out) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(out).setPrettyPrinter(new DefaultPrettyPrinter())) {
            write(json, new EstimateJson(caption.table.calendar()).tree(estimate, caption));
        }
        out.write('\n');
    }

    private Tree tree(Estimate estimate, Caption caption) {
        Counts counts = estimate.readings();
        Tree tree = new Tree()
                .with("status", estimate.status().word())
                .with("notes", estimate.notes())
                .with("particles", estimate.particles())
                .with(
                        "readings",
                        new Tree()
                                .with("accepted", counts.of(Fate.ACCEPTED))
                                .with("duplicate", counts.of(Fate.DUPLICATE))
                                .with("late", counts.of(Fate.LATE))
                                .with("rejected", counts.rejected())
                                .with("setAside", counts.of(Fate.SET_ASIDE)));
        estimate.curves().ifPresent(curves -> {
            tree.with("graphon", graphon(curves.graphon()));
            curves.measures()
                    .ifPresent(found ->
                            tree.with("range", figure(found.range())).with("strength", figure(found.strength())));
            curves.force().ifPresent(force -> tree.with("force", curve("z", force)));
        });
        caption.truthError.ifPresent(error -> tree.with("truth", new Tree().with("graphonError", error)));
        estimate.findings()
                .ifPresent(findings -> findings(findings, estimate.labels(), caption.settings.question(), tree));
        TableAccount table = caption.table;
        return tree.with(
                        "input",
                        new Tree()
                                .with("source", caption.source)
                                .with("form", table.form())
                                .with("separator", table.separator())
                                .with("decimalComma", table.decimalComma())
                                .with("time", table.time())
                                .with("label", table.label())
                                .with("state", table.state())
                                .with("ignored", table.ignored()))
                .with(
                        "settings",
                        new TreeMap<>(caption.settings
                                .config()
                                .withoutPath("fold-dispatcher")
                                .withoutPath("reducer-dispatcher")
                                .root()
                                .unwrapped()))
                .with("version", caption.version);
    }

    private void findings(Estimate.Findings findings, double[] labels, Question question, Tree tree) {
        Deconvolution fit = findings.fit();
        Layout layout = findings.layout();
        tree.with("sigmaSquared", fit.diffusion())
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
                .with(
                        "span",
                        new Tree()
                                .with("from", time(findings.span().low()))
                                .with("to", time(findings.span().high())))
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
        return calendar ? CalendarTime.iso(time) : (Object) time;
    }

    /** Jackson's own tree and mapper take longer to load than a small file takes to estimate. */
    private static final class Tree {
        final Map<String, Object> fields = new LinkedHashMap<>();

        Tree with(String name, Object value) {
            fields.put(name, value);
            return this;
        }
    }

    private static void write(JsonGenerator json, Object value) throws IOException {
        if (value instanceof Tree tree) {
            write(json, tree.fields);
        } else if (value instanceof Map<?, ?> fields) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                json.writeFieldName(field.getKey().toString());
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof double[] numbers) {
            write(json, Arrays.stream(numbers).boxed().toList());
        } else if (value instanceof Object[] items) {
            write(json, List.of(items));
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value instanceof Double number && !Double.isFinite(number) ? null : value);
        }
    }
}
