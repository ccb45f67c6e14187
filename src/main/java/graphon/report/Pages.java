package graphon.report;

import com.samskivert.mustache.Mustache;
import graphon.numerics.estimate.Estimate;
import graphon.protocol.output.Answer;
import graphon.protocol.settings.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An answer as HTML: a whole report, or the view of it that the dashboard swaps in. The templates escape all text. */
public final class Pages {
    private static final Mustache.Compiler COMPILER =
            Mustache.compiler().withLoader(name -> new StringReader(resource(name)));
    private static final com.samskivert.mustache.Template VIEW = COMPILER.compile(resource("view.html"));
    private static final com.samskivert.mustache.Template REPORT = COMPILER.compile(resource("report.html"));

    private Pages() {}

    public static String report(Answer answer) {
        return REPORT.execute(Map.of(
                "source",
                org.apache.commons.io.FilenameUtils.getName(answer.source()),
                "version",
                answer.version(),
                "view",
                view(answer)));
    }

    public static String view(Answer answer) {
        Estimate estimate = answer.estimate();
        Facts facts = new Facts(answer);
        Figures figures = new Figures(answer);
        List<Figures.Figure> fields = figures.fields();
        Map<String, Object> values = new HashMap<>();
        values.put("status", estimate.status().word());
        values.put("verdict", verdict(estimate));
        values.put("changed", !estimate.changes().isEmpty());
        values.put("notes", estimate.notes());
        values.put("overview", facts(Stream.concat(facts.overview().stream(), facts.coupling().stream())));
        values.put("figures", figures(figures.coupling()));
        values.put("fields", figures(fields));
        values.put(
                "lastFrame",
                fields.isEmpty() ? false : (Object) (fields.get(0).frames().size() - 1));
        values.put("diagnostics", facts(facts.diagnostics().stream()));
        values.put("diagnosed", estimate.findings().isPresent());
        values.put(
                "input",
                Stream.concat(
                                answer.account().stream().flatMap(account -> account.sentences().stream()),
                                answer.damaged().stream())
                        .toList());
        values.put("read", answer.account().isPresent());
        values.put("settings", changedSettings(answer.settings()));
        return VIEW.execute(values);
    }

    /** A page's file with the shared style and script filled in. */
    public static String page(String name) {
        return COMPILER.compile(resource(name)).execute(Map.of());
    }

    private static String verdict(Estimate estimate) {
        return switch (estimate.status()) {
            case ESTIMATED ->
                estimate.changes().isEmpty()
                        ? "The coupling is estimated"
                        : "The coupling is estimated, and it changed";
            case NO_INTERACTION -> "The particles do not interact";
            case UNDETERMINED -> "The coupling cannot be told from these readings";
        };
    }

    private static String changedSettings(Settings settings) {
        Map<String, Object> defaults = Settings.defaults().shown();
        return settings.shown().entrySet().stream()
                .filter(setting -> !setting.getValue().equals(defaults.get(setting.getKey())))
                .map(setting -> setting.getKey()
                        + (setting.getValue() instanceof Map<?, ?> keys && keys.size() > 8
                                ? " as given"
                                : " = " + setting.getValue()))
                .collect(Collectors.collectingAndThen(
                        Collectors.joining("; "), text -> text.isEmpty() ? "the defaults" : text));
    }

    private static List<Map<String, String>> facts(Stream<Facts.Fact> facts) {
        return facts.map(fact -> Map.of(
                        "heading",
                        fact.heading(),
                        "text",
                        fact.text().replace("+-", "±").replace("sigma^2", "σ²")))
                .toList();
    }

    private static List<Map<String, Object>> figures(List<Figures.Figure> figures) {
        return figures.stream()
                .map(figure -> Map.of("name", figure.name(), "caption", figure.caption(), "frames", figure.frames()))
                .toList();
    }

    public static String resource(String name) {
        try {
            return org.apache.commons.io.IOUtils.resourceToString("/web/" + name, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
