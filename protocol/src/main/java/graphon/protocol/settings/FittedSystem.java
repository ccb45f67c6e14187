package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import graphon.numerics.Curve;
import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.estimate.Status;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Topology;
import graphon.numerics.intake.Wrap;
import graphon.numerics.simulation.ParticleSystem;
import graphon.protocol.text.CalendarTime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The system that an estimate describes, read back from its JSON, so that it can be simulated. */
final class FittedSystem {
    private static final long LARGEST_FILE = 32 << 20;

    /** Euler steps are made short enough that the drift undoes at most this share of a displacement in each. */
    private static final double RELAXATION_PER_SUBSTEP = 0.02;

    private final Config json;
    private final LabelAxis axis;

    private FittedSystem(Config json) {
        this.json = json;
        axis = new LabelAxis(
                json.getDouble("labels.from"),
                json.getDouble("labels.length"),
                json.getString("labels.topology").equals("ring"),
                0);
    }

    /** With as many particles and steps as the record had, where they are not given. */
    static ParticleSystem read(Path file, OptionalInt particles, OptionalInt steps) {
        if (!Files.isRegularFile(file) || file.toFile().length() > LARGEST_FILE) {
            throw new InputException(
                    "--like needs a file of at most 32 MiB that estimate --json wrote, and " + file + " is none.");
        }
        try {
            Config json = ConfigFactory.parseFile(
                    file.toFile(), ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON));
            if (!json.hasPath("force") && !json.getString("status").equals(Status.NO_INTERACTION.word())) {
                throw new InputException(
                        file + " has no force to simulate. Its status is " + json.getString("status") + ".");
            }
            return new FittedSystem(json).system(particles.orElse(json.getInt("particles")), steps);
        } catch (ConfigException | ClassCastException | IndexOutOfBoundsException e) {
            throw new InputException(file + " is not what estimate --json writes: " + e.getMessage(), e);
        }
    }

    private ParticleSystem system(int particles, OptionalInt steps) {
        double dt = Double.parseDouble(Numbers.significant(json.getDouble("sampling.step"), 9));
        int substeps = (int) Math.ceil(
                new Interval(1, 50).clamp(json.getDouble("diagnostics.relaxationPerStep") / RELAXATION_PER_SUBSTEP));
        boolean coupled = json.hasPath("force");
        Optional<Graphon> graphon = coupled ? Optional.of(graphon()) : Optional.empty();
        DoubleUnaryOperator force = coupled ? curve("force.z", "force.value")::interpolate : z -> 0;
        double variance = json.getDouble("sigmaSquared");
        DoubleUnaryOperator diffusion =
                json.hasPath("diffusion") ? curve("diffusion.state", "diffusion.value")::interpolate : x -> variance;
        double[] labels = labels(particles);
        return new ParticleSystem(
                particles,
                json.getInt("state.dimension"),
                axis.ring() ? Topology.RING : Topology.LINE,
                new Wrap(json.getDouble("state.period")),
                new ParticleSystem.Sampling(
                        steps.orElse((int) Math.round((time("span.to") - time("span.from")) / dt)), dt, substeps),
                (u, v) -> graphon.map(found -> found.weight(axis.label(u), axis.label(v), axis))
                        .orElse(0.0),
                force,
                x -> 0,
                x -> Math.sqrt(diffusion.applyAsDouble(x)),
                initialLaw(),
                OptionalInt.empty(),
                Optional.of(new ParticleSystem.Fitted(
                        labels, Arrays.stream(labels).map(axis::place).toArray(), freeTerm())),
                Optional.empty());
    }

    private double[] labels(int particles) {
        double[] known = numbers("labels.values");
        if (known.length == particles) {
            return known;
        }
        double spacing = axis.length() / Math.max(1, axis.ring() ? particles : particles - 1);
        return IntStream.range(0, Math.min(particles, Layout.MOST_PARTICLES))
                .mapToDouble(k -> axis.low() + k * spacing)
                .toArray();
    }

    private Graphon graphon() {
        if (json.hasPath("graphon.lag")) {
            return new Graphon.ByLag(curve("graphon.lag", "graphon.value"), json.getDouble("graphon.scaledAt"));
        }
        double[][] value = table(json.getAnyRefList("graphon.value"));
        return new Graphon.General(numbers("graphon.label"), value, value);
    }

    private DoubleBinaryOperator freeTerm() {
        double[] labels = numbers("freeTerm.label");
        double[] states = numbers("freeTerm.state");
        List<Curve> rows = Stream.of(table(json.getAnyRefList("freeTerm.value")))
                .map(row -> new Curve(states, row, Optional.empty()))
                .toList();
        int last = labels.length - 1;
        return (u, x) -> {
            double position =
                    new Interval(0, last).clamp((axis.label(u) - labels[0]) / (labels[last] - labels[0]) * last);
            int below = Math.min(last - 1, (int) position);
            return (below + 1 - position) * rows.get(below).interpolate(x)
                    + (position - below) * rows.get(below + 1).interpolate(x);
        };
    }

    /** Draws from the first density of the grid, by inverting its running total. */
    private ParticleSystem.InitialLaw initialLaw() {
        double[] labels = numbers("grid.label");
        double[] states = numbers("grid.state");
        List<Curve> quantiles = Stream.of(
                        table((List<?>) json.getAnyRefList("grid.density").get(0)))
                .map(density -> {
                    double[] total = new double[states.length];
                    for (int k = 1; k < total.length; k++) {
                        total[k] = total[k - 1] + density[k - 1] + density[k] + Double.MIN_NORMAL;
                    }
                    return new Curve(total, states, Optional.empty()).scaled(1 / total[total.length - 1], 1);
                })
                .toList();
        return (u, coordinate, normal, uniform) ->
                quantiles.get(Curve.nearest(labels, axis.label(u))).interpolate(uniform);
    }

    private double time(String path) {
        return CalendarTime.seconds(json.getString(path), ZoneOffset.UTC).orElseGet(() -> json.getDouble(path));
    }

    private Curve curve(String points, String values) {
        return new Curve(numbers(points), numbers(values), Optional.empty());
    }

    private double[] numbers(String path) {
        return numbers(json.getAnyRefList(path));
    }

    /** A value that is not known counts as zero. */
    private static double[] numbers(List<?> values) {
        return values.stream()
                .mapToDouble(value -> value == null ? 0 : ((Number) value).doubleValue())
                .toArray();
    }

    private static double[][] table(List<?> rows) {
        return rows.stream().map(row -> numbers((List<?>) row)).toArray(double[][]::new);
    }
}
