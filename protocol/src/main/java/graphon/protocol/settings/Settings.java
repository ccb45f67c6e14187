package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueType;
import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.estimate.Period;
import graphon.numerics.estimate.Question;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Model;
import graphon.numerics.paper.PaperParameters;
import graphon.numerics.simulation.Truth;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.Tick;
import graphon.protocol.text.Cells;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * The settings under {@code graphon}, checked and typed. The keys and their defaults are in {@code reference.conf}.
 *
 * @param keepsFirst of two states for one particle and time in a file, instead of refusing it
 */
public record Settings(
        Model model,
        Question question,
        ReadOptions reading,
        TimeScale scale,
        Optional<Truth> truth,
        boolean keepsFirst,
        Tuning tuning,
        Config config) {
    private static final String ROOT = "graphon";
    private static final int MOST_PARALLELISM = 8;

    /** The process's own, and no part of an answer. One holds secrets. */
    private static final List<String> PRIVATE = List.of("serve", "fold-dispatcher", "reducer-dispatcher");

    public static Settings defaults() {
        return of(ConfigFactory.empty());
    }

    /** The given keys, without the {@code graphon} prefix, over the defaults. */
    public static Settings of(Config given) {
        Config config = Hocon.over(ConfigFactory.defaultReference().getConfig(ROOT), given);
        return Hocon.checked(() -> {
            Keys keys = new Keys(config);
            TimeScale scale = new TimeScale(
                    keys.choice("time-unit", Tick.class).orElse(Tick.NONE), ReadSettings.zone(keys), false);
            Tuning tuning = tuning(keys);
            return new Settings(
                    model(keys, scale),
                    question(keys, scale),
                    ReadSettings.of(keys, scale, tuning.batchSize()),
                    scale,
                    truth(keys),
                    Hocon.oneOf(config, "conflicts", "refuse", "first").equals("first"),
                    tuning,
                    config);
        });
    }

    /** As they are meant for an input whose times have turned out to be calendar ones, or not. */
    public Settings forCalendar(boolean calendar) {
        TimeScale found = new TimeScale(scale.unit(), scale.zone(), calendar);
        Keys keys = new Keys(config);
        return new Settings(
                model(keys, found), question(keys, found), reading, found, truth, keepsFirst, tuning, config);
    }

    /** With some keys changed. */
    public Settings with(Config changes) {
        return changes.isEmpty() ? this : of(changes.withFallback(config)).forCalendar(scale.calendar());
    }

    /** Those that an answer shows. */
    public Map<String, Object> shown() {
        Map<String, Object> shown = new TreeMap<>(config.root().unwrapped());
        PRIVATE.forEach(shown::remove);
        return shown;
    }

    /** A user's file, whose keys may stand under {@code graphon} or at the top. */
    public static Config file(Path file) {
        Config config = Hocon.checked(() -> Hocon.file(file).resolve());
        boolean nested = config.hasPath(ROOT) && config.getValue(ROOT).valueType() == ConfigValueType.OBJECT;
        return nested ? config.getConfig(ROOT).withFallback(config.withoutPath(ROOT)) : config;
    }

    private static Model model(Keys keys, TimeScale scale) {
        Optional<LabelSpan> labels = keys.list("label-range").map(ends -> {
            Interval range = ends.size() == 2
                    ? new Interval(Keys.number("label-range", ends.get(0)), Keys.number("label-range", ends.get(1)))
                    : new Interval(0, 0);
            if (range.length() <= 0) {
                throw new InputException("--label-range takes the lowest and the highest label, as in 0,18.");
            }
            return new LabelSpan(range, OptionalInt.empty());
        });
        return new Model(
                Hocon.topology(keys.config()),
                keys.optional("ring-length", Keys::number),
                labels,
                keys.optional("state-period", Keys::number),
                keys.choice("graphon", Form.class).orElse(Form.AUTO),
                keys.optional("lateness", scale::duration),
                keys.optional("max-gap", scale::duration),
                Optional.empty());
    }

    private static Question question(Keys keys, TimeScale scale) {
        Config config = keys.config();
        Formula phi = Formula.of("paper.phi", config.getString("paper.phi"), "t");
        PaperParameters paper = new PaperParameters(
                keys.optional("paper.kappa0", Keys::number),
                keys.number("paper.kappa1"),
                keys.number("paper.kappa2"),
                keys.optional("paper.radius", Keys::number),
                keys.number("paper.frequency"),
                phi::at);
        return new Question(
                Hocon.oneOf(config, "method", "weighted", "paper").equals("paper")
                        ? Optional.of(paper)
                        : Optional.empty(),
                keys.number("g0"),
                keys.text("force")
                        .map(formula -> Formula.of("force", formula, "z"))
                        .map(formula -> formula::at),
                keys.list("bandwidth").map(parts -> bandwidths(parts, scale)),
                config.getStringList("at").stream()
                        .map(point -> point(point, scale))
                        .toList(),
                new Period(
                        keys.optional("from", scale::instant),
                        keys.optional("to", scale::instant),
                        keys.optional("window", scale::duration)),
                true);
    }

    private static Bandwidths bandwidths(List<String> parts, TimeScale scale) {
        if (parts.size() != 3) {
            throw new InputException(
                    "--bandwidth takes three half-widths, for time, label and state, as in 0.1,50,0.2.");
        }
        return new Bandwidths(
                scale.duration("bandwidth", parts.get(0)),
                Keys.number("bandwidth", parts.get(1)),
                Keys.number("bandwidth", parts.get(2)));
    }

    private static Question.Point point(String text, TimeScale scale) {
        List<String> parts = Keys.split(text);
        if (parts.size() < 3) {
            throw new InputException(
                    "--at takes a time, a label and a state, as in 1.5,20,0.3, not " + Cells.quote(text) + ".");
        }
        return new Question.Point(
                scale.instant("at", parts.get(0)),
                Keys.number("at", parts.get(1)),
                parts.stream().skip(2).map(part -> Keys.number("at", part)).toList());
    }

    private static Optional<Truth> truth(Keys keys) {
        Optional<SystemFile> file = keys.isObject("truth")
                ? Optional.of(SystemFile.of(keys.config().getConfig("truth")))
                : keys.text("truth").map(name -> SystemFile.load(name, ConfigFactory.empty()));
        return file.map(SystemFile::system).map(Truth::new);
    }

    /** The tuning under {@code graphon} in a whole program's settings. */
    public static Tuning tuning(Config program) {
        return Hocon.checked(() -> tuning(new Keys(program.getConfig(ROOT))));
    }

    private static Tuning tuning(Keys keys) {
        Config config = keys.config();
        return new Tuning(
                Hocon.wholeNumber(config, "batch-size"),
                Hocon.wholeNumber(config, "cohort-size"),
                keys.text("parallelism").isPresent()
                        ? Hocon.wholeNumber(config, "parallelism")
                        : Math.min(MOST_PARALLELISM, Runtime.getRuntime().availableProcessors()),
                Hocon.wholeNumber(config, "most-waiting"),
                config.getDuration("timeout"));
    }
}
