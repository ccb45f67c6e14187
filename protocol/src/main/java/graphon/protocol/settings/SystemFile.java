package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Topology;
import graphon.numerics.intake.Wrap;
import graphon.numerics.simulation.ParticleSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;

/** A system to simulate, from a preset or a user's HOCON file. The keys and their defaults are in {@code system.conf}. */
public record SystemFile(ParticleSystem system, long seed, String about, Optional<Config> keys) {
    public static final List<String> PRESETS = List.of("line", "ring", "sensors", "kuramoto", "network", "switch");

    public static SystemFile load(String presetOrFile, Config overrides) {
        boolean preset = PRESETS.contains(presetOrFile);
        if (!preset && !Files.exists(Path.of(presetOrFile))) {
            throw new InputException("There is no preset or file '" + presetOrFile + "'. The presets are "
                    + String.join(", ", PRESETS) + ".");
        }
        return of(overrides.withFallback(
                preset
                        ? ConfigFactory.parseResources("presets/" + presetOrFile + ".conf")
                        : Hocon.file(Path.of(presetOrFile))));
    }

    public static SystemFile of(Config given) {
        Config config = Hocon.over(ConfigFactory.parseResources("system.conf"), given);
        return Hocon.checked(() ->
                new SystemFile(system(config), config.getLong("seed"), config.getString("about"), Optional.of(config)));
    }

    /** The system that an estimate describes. Only its particles, steps and seed can be changed. */
    public static SystemFile like(Path estimate, Config overrides) {
        Config config = Hocon.over(
                ConfigFactory.parseString("particles = null, steps = null")
                        .withFallback(
                                ConfigFactory.parseResources("system.conf").withOnlyPath("seed")),
                overrides);
        Function<String, OptionalInt> given =
                key -> config.hasPath(key) ? OptionalInt.of(Hocon.wholeNumber(config, key)) : OptionalInt.empty();
        return new SystemFile(
                FittedSystem.read(estimate, given.apply("particles"), given.apply("steps")),
                Hocon.checked(() -> config.getLong("seed")),
                "",
                Optional.empty());
    }

    private static ParticleSystem system(Config config) {
        Topology topology = Hocon.topology(config);
        Formula initial = formula(config, "initial", "u", "axis", "normal", "uniform");
        boolean random = Hocon.oneOf(config, "edges", "fixed", "random").equals("random");
        return new ParticleSystem(
                Hocon.wholeNumber(config, "particles"),
                Hocon.wholeNumber(config, "dimension"),
                topology,
                new Wrap(config.hasPath("state-period") ? config.getDouble("state-period") : 0),
                new ParticleSystem.Sampling(
                        Hocon.wholeNumber(config, "steps"),
                        config.getDouble("dt"),
                        Hocon.wholeNumber(config, "substeps")),
                graphon(config, topology),
                formula(config, "F", "z")::at,
                formula(config, "V", "x")::at,
                formula(config, "sigma", "x")::at,
                (u, axis, normal, uniform) -> initial.at(u, axis, normal, uniform),
                random ? OptionalInt.of(Hocon.wholeNumber(config, "most-degree")) : OptionalInt.empty(),
                Optional.empty(),
                later(config, topology));
    }

    private static Optional<ParticleSystem.Later> later(Config config, Topology topology) {
        if (config.hasPath("change-at") != config.hasPath("later-g")) {
            throw new InputException(
                    "change-at and later-g go together: the time of a change, and the graphon after it.");
        }
        return config.hasPath("change-at")
                ? Optional.of(new ParticleSystem.Later(
                        config.getDouble("change-at"), byLag(formula(config, "later-g", "lag"), topology)))
                : Optional.empty();
    }

    private static DoubleBinaryOperator graphon(Config config, Topology topology) {
        return config.hasPath("G") ? formula(config, "G", "u", "v")::at : byLag(formula(config, "g", "lag"), topology);
    }

    private static DoubleBinaryOperator byLag(Formula g, Topology topology) {
        LabelAxis axis = new LabelAxis(0, 1, topology == Topology.RING, 0);
        return (u, v) -> g.at(Math.abs(axis.offset(u, v)));
    }

    private static Formula formula(Config config, String key, String... variables) {
        return Formula.of(key, config.getString(key), variables);
    }
}
