package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueType;
import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.estimate.Question;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Model;
import graphon.numerics.paper.PaperParameters;
import graphon.protocol.table.CalendarTime;
import graphon.protocol.table.Cells;
import graphon.protocol.table.ColumnChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The settings under {@code graphon}, checked and typed. The keys and their defaults are in {@code reference.conf}. */
public record Settings(Model model, Question question, ColumnChoice columns, Tuning tuning, Config config) {
    private static final String ROOT = "graphon";
    private static final String AUTO = "auto";
    private static final int MOST_PARALLELISM = 8;

    public static Settings defaults() {
        return of(ConfigFactory.empty());
    }

    /** The given keys, without the {@code graphon} prefix, over the defaults. */
    public static Settings of(Config given) {
        Config config = Hocon.over(ConfigFactory.defaultReference().getConfig(ROOT), given);
        return Hocon.checked(
                () -> new Settings(model(config), question(config), columns(config), tuning(config), config));
    }

    /** A user's file, whose keys may stand under {@code graphon} or at the top. */
    public static Config file(Path file) {
        Config config = Hocon.checked(() -> Hocon.file(file).resolve());
        boolean nested = config.hasPath(ROOT) && config.getValue(ROOT).valueType() == ConfigValueType.OBJECT;
        return nested ? config.getConfig(ROOT).withFallback(config.withoutPath(ROOT)) : config;
    }

    private static Model model(Config config) {
        Optional<LabelSpan> labels = list(config, "label-range").map(ends -> {
            Interval range = ends.size() == 2
                    ? new Interval(number("label-range", ends.get(0)), number("label-range", ends.get(1)))
                    : new Interval(0, 0);
            if (range.length() <= 0) {
                throw new InputException("--label-range takes the lowest and the highest label, as in 0,18.");
            }
            return new LabelSpan(range, OptionalInt.empty());
        });
        return new Model(
                Hocon.topology(config),
                optional(config, "ring-length", Settings::number),
                labels,
                optional(config, "state-period", Settings::number),
                Form.valueOf(Hocon.oneOf(config, "graphon", AUTO, "lag", "directed", "general")
                        .toUpperCase(Locale.ROOT)),
                optional(config, "lateness", Settings::duration),
                optional(config, "max-gap", Settings::duration));
    }

    private static Question question(Config config) {
        Formula phi = Formula.of("paper.phi", config.getString("paper.phi"), "t");
        PaperParameters paper = new PaperParameters(
                optional(config, "paper.kappa0", Settings::number),
                number("paper.kappa1", config.getString("paper.kappa1")),
                number("paper.kappa2", config.getString("paper.kappa2")),
                optional(config, "paper.radius", Settings::number),
                number("paper.frequency", config.getString("paper.frequency")),
                phi::at);
        return new Question(
                Hocon.oneOf(config, "method", "weighted", "paper").equals("paper")
                        ? Optional.of(paper)
                        : Optional.empty(),
                number("g0", config.getString("g0")),
                text(config, "force")
                        .map(formula -> Formula.of("force", formula, "z"))
                        .map(formula -> formula::at),
                list(config, "bandwidth").map(Settings::bandwidths),
                config.getStringList("at").stream().map(Settings::point).toList(),
                true);
    }

    private static Bandwidths bandwidths(List<String> parts) {
        if (parts.size() != 3) {
            throw new InputException(
                    "--bandwidth takes three half-widths, for time, label and state, as in 0.1,50,0.2.");
        }
        return new Bandwidths(
                duration("bandwidth", parts.get(0)),
                number("bandwidth", parts.get(1)),
                number("bandwidth", parts.get(2)));
    }

    private static Question.Point point(String text) {
        List<String> parts = split(text);
        if (parts.size() < 3) {
            throw new InputException("--at takes a time, a label and a state, as in 1.5,20,0.3, not '" + text + "'.");
        }
        return new Question.Point(
                CalendarTime.seconds(parts.get(0)).orElseGet(() -> number("at", parts.get(0))),
                number("at", parts.get(1)),
                parts.stream().skip(2).map(part -> number("at", part)).toList());
    }

    private static ColumnChoice columns(Config config) {
        return new ColumnChoice(
                text(config, "time"),
                text(config, "id"),
                text(config, "label"),
                list(config, "state").orElse(List.of()),
                text(config, "columns"));
    }

    private static Tuning tuning(Config config) {
        return new Tuning(
                Hocon.wholeNumber(config, "batch-size"),
                Hocon.wholeNumber(config, "cohort-size"),
                text(config, "parallelism").isPresent()
                        ? Hocon.wholeNumber(config, "parallelism")
                        : Math.min(MOST_PARALLELISM, Runtime.getRuntime().availableProcessors()),
                Hocon.wholeNumber(config, "most-waiting"),
                config.getDuration("timeout"));
    }

    private static Optional<String> text(Config config, String key) {
        return Optional.of(config.getString(key)).filter(value -> !value.equals(AUTO));
    }

    /** A HOCON list, or text with commas. */
    private static Optional<List<String>> list(Config config, String key) {
        return config.getValue(key).valueType() == ConfigValueType.LIST
                ? Optional.of(config.getStringList(key))
                : text(config, key).map(Settings::split);
    }

    private static List<String> split(String text) {
        return Stream.of(text.split(",", -1)).map(String::strip).toList();
    }

    private static OptionalDouble optional(Config config, String key, BiFunction<String, String, Double> parser) {
        return text(config, key)
                .map(value -> OptionalDouble.of(parser.apply(key, value)))
                .orElse(OptionalDouble.empty());
    }

    private static double number(String key, String text) {
        return Cells.finite(text).orElseThrow(() -> new InputException(key + " needs a number, not '" + text + "'."));
    }

    /** In the readings' own unit, or in seconds if it has a unit such as min, h or d. */
    private static double duration(String key, String text) {
        return Cells.finite(text).orElseGet(() -> {
            try {
                return ConfigFactory.parseMap(Map.of("it", text.replaceFirst("min$", "m")))
                                .getDuration("it")
                                .toNanos()
                        / 1e9;
            } catch (ConfigException e) {
                throw new InputException(key + " needs a number, or a duration such as 30min, not '" + text + "'.", e);
            }
        });
    }
}
