package graphon.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.estimate.Status;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Framer;
import graphon.numerics.frames.LocalBacklog;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Round;
import graphon.numerics.intake.Topology;
import graphon.numerics.intake.Wrap;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.simulation.Truth;
import graphon.numerics.sums.SequentialSums;
import graphon.numerics.sums.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small systems with a known truth, and the plain way from their readings to sums. */
public final class Systems {
    public int particles = 24;
    public int steps = 6000;
    public double dt = 0.04;
    public int substeps = 6;
    public int dimension = 1;
    public Topology topology = Topology.LINE;
    public double period = 0;
    public Form form = Form.AUTO;
    public DoubleBinaryOperator graphon = byLag(lag -> 1 / (1 + Math.pow(lag / 0.2, 4)));
    public DoubleUnaryOperator force = z -> -8 * Math.tanh(z);
    public DoubleUnaryOperator external = x -> -x;
    public DoubleUnaryOperator sigma = x -> 0.5;
    public ParticleSystem.InitialLaw initial = (u, axis, normal, uniform) -> 0.3 * normal;
    public OptionalInt randomDegree = OptionalInt.empty();

    /** A few sensors in equilibrium. */
    public static Systems sensors() {
        return new Systems();
    }

    /** Many particles in a short transient. */
    public static Systems crowd(int particles) {
        Systems crowd = new Systems();
        crowd.particles = particles;
        crowd.steps = 80;
        crowd.dt = 0.01;
        crowd.substeps = 1;
        crowd.initial = (u, axis, normal, uniform) -> 0.4 * normal
                + IntStream.rangeClosed(1, 7)
                        .mapToDouble(k -> 0.6 * Math.sin(2 * Math.PI * k * u + k * k + axis))
                        .sum();
        return crowd;
    }

    public DoubleBinaryOperator byLag(DoubleUnaryOperator profile) {
        return (u, v) ->
                profile.applyAsDouble(Math.abs(new LabelAxis(0, 1, topology == Topology.RING, 0).offset(u, v)));
    }

    public Optional<ParticleSystem.Later> later = Optional.empty();

    public ParticleSystem build() {
        return new ParticleSystem(
                particles,
                dimension,
                topology,
                new Wrap(period),
                new ParticleSystem.Sampling(steps, dt, substeps),
                graphon,
                force,
                external,
                sigma,
                initial,
                randomDegree,
                Optional.empty(),
                later);
    }

    public Model model() {
        OptionalDouble none = OptionalDouble.empty();
        return new Model(
                topology,
                none,
                Optional.empty(),
                period > 0 ? OptionalDouble.of(period) : none,
                form,
                none,
                none,
                Optional.empty());
    }

    /** One reading. */
    public record Reading(double time, long id, double label, double... state) {
        public Reading withState(double... other) {
            return new Reading(time, id, label, other);
        }
    }

    public List<Reading> readings(long seed) {
        List<Reading> all = new ArrayList<>();
        new Simulation(build(), seed, 4096).forEachRemaining(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                double[] state = Arrays.copyOfRange(batch.state(), row * dimension, (row + 1) * dimension);
                all.add(new Reading(batch.time()[row], batch.id()[row], batch.label()[row], state));
            }
        });
        return all;
    }

    public static Readings batch(List<Reading> readings) {
        Readings.Builder batch = new Readings.Builder(readings.size(), readings.get(0).state.length);
        readings.forEach(reading -> batch.add(reading.time, reading.id, reading.label, reading.state, 0));
        return batch.build();
    }

    public static Snapshot sums(Model model, List<Reading> readings, int batchSize) {
        SequentialSums sums = new SequentialSums(model);
        for (int from = 0; from < readings.size(); from += batchSize) {
            sums.add(batch(readings.subList(from, Math.min(readings.size(), from + batchSize))));
        }
        sums.flush();
        return sums.snapshot();
    }

    public Snapshot sums(List<Reading> readings) {
        return sums(model(), readings, 8192);
    }

    public Estimate estimate(List<Reading> readings) {
        return new Estimator(sums(readings)).answer(Question.COUPLING);
    }

    public double error(Estimate estimate) {
        assertThat(estimate.status()).as("%s", estimate.notes()).isEqualTo(Status.ESTIMATED);
        return new Truth(build()).error(estimate).orElseThrow();
    }

    /** The frames that readings make. */
    public static List<Frame> frames(Model model, List<Reading> readings, Framer.Needs needs) {
        Intake intake = new Intake(model, Integer.MAX_VALUE);
        List<Round> rounds = new ArrayList<>(intake.accept(batch(readings)).rounds());
        rounds.addAll(intake.flush().rounds());
        Layout layout = rounds.get(0).layout();
        Cohort cohort = new Cohort(layout, Integer.MAX_VALUE);
        Framer framer = new Framer(layout, 0, LocalBacklog.MAKER, Framer.Saved.empty(layout));
        List<Frame> frames = new ArrayList<>();
        for (Round round : rounds) {
            framer.add(round.arrivals().stream().map(cohort::observe).toList(), round.watermark());
            Stream.generate(() -> framer.next(needs))
                    .takeWhile(Optional::isPresent)
                    .forEach(frame -> frames.add(frame.get()));
        }
        return frames;
    }

    /** The same of few particles. */
    public static List<Frame.Listed> frames(Model model, List<Reading> readings) {
        return frames(model, readings, null).stream()
                .map(Frame.Listed.class::cast)
                .toList();
    }
}
