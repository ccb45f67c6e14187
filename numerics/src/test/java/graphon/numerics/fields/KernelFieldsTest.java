package graphon.numerics.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import graphon.numerics.Interval;
import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.sums.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelFieldsTest {
    private static final double RATE = 1.5;
    private static final double SIGMA = 0.6;

    /** Each particle on its own, dX = -RATE X dt + SIGMA dB, from a normal law whose mean depends on its label. */
    private static Systems linear(int particles, int steps, double dt, double contrast) {
        Systems system = Systems.crowd(particles);
        system.steps = steps;
        system.dt = dt;
        system.graphon = (u, v) -> 1;
        system.force = z -> 0;
        system.external = x -> -RATE * x;
        system.sigma = x -> SIGMA;
        system.initial = (u, axis, normal, uniform) -> contrast * Math.sin(2 * Math.PI * u) + 0.3 * normal;
        return system;
    }

    private static double density(double t, double u, double x, double contrast) {
        double decay = Math.exp(-RATE * t);
        double variance = 0.09 * decay * decay + SIGMA * SIGMA / (2 * RATE) * (1 - decay * decay);
        return Math.exp(-Math.pow(x - contrast * Math.sin(2 * Math.PI * u) * decay, 2) / (2 * variance))
                / Math.sqrt(2 * Math.PI * variance);
    }

    @Test
    void binnedSumsAgreeWithTheDirectFormulas() {
        Systems system = Systems.crowd(4000);
        List<Reading> readings = system.readings(5);
        KernelFields fields = new KernelFields(system.sums(readings).history().orElseThrow());
        Bandwidths h = new Bandwidths(0.1, 120, 0.3);
        Random random = new Random(1);
        List<double[]> pairs = new ArrayList<>();
        while (pairs.size() < 25) {
            Reading near = readings.get((15 + random.nextInt(50)) * 4000 + 200 + random.nextInt(3600));
            double x = near.state()[0];
            double mu = 0;
            double pi = 0;
            for (int k = 0; k < readings.size() - 4000; k++) {
                Reading reading = readings.get(k);
                double weight = Kernel.at(reading.label() - near.label(), h.label())
                        * Kernel.at(reading.state()[0] - x, h.state());
                mu += reading.time() == near.time() ? weight : 0;
                pi += weight
                        * Kernel.at(reading.time() - near.time(), h.time())
                        * (readings.get(k + 4000).state()[0] - reading.state()[0]);
            }
            KernelFields.Value value = fields.at(near.time(), near.label(), near.state(), h, fields.floor(1));
            if (mu > 0.2) {
                pairs.add(new double[] {mu, value.density(), pi / mu, value.drift()[0]});
            }
        }
        for (int field : new int[] {0, 2}) {
            double peak = pairs.stream()
                    .mapToDouble(pair -> Math.abs(pair[field]))
                    .max()
                    .orElseThrow();
            pairs.forEach(pair -> assertThat(pair[field + 1]).isCloseTo(pair[field], within(0.02 * peak)));
        }
    }

    @Test
    void noMassIsLostAtTheEndsOfLabelsOrTime() {
        Systems system = linear(5000, 100, 0.01, 0);
        system.external = x -> 2;
        KernelFields fields =
                new KernelFields(system.sums(system.readings(1)).history().orElseThrow());
        double[] states = new Interval(-3, 6).points(181);

        FieldGrid grid =
                fields.on(new double[] {0, 1}, new double[] {0, 4999}, states, new Bandwidths(0.2, 900, 0.3), 1e-9);

        for (int k = 0; k < 4; k++) {
            assertThat(Arrays.stream(grid.density()[k / 2][k % 2]).sum() * 0.05).isCloseTo(1, within(0.01));
        }
        FieldGrid ends = fields.on(
                new double[] {0, 1}, new double[] {0, 4999}, new double[] {1}, new Bandwidths(0.2, 900, 40), 1e-9);
        for (int k = 0; k < 4; k++) {
            assertThat(ends.drift()[k / 2][k % 2][0]).isCloseTo(2, within(0.2));
        }
    }

    @ParameterizedTest
    @CsvSource({"5000, 120, 0.01, 1", "32, 12000, 0.02, 0"})
    void chosenBandwidthsAreNearlyTheBestForALinearSystem(int particles, int steps, double dt, double contrast) {
        Systems system = linear(particles, steps, dt, contrast);
        Snapshot snapshot = system.sums(system.readings(4));
        KernelFields fields = new KernelFields(snapshot.history().orElseThrow());
        double end = steps * dt;
        double[] times = new Interval(0.1 * end, 0.9 * end).points(9);
        double[] labels = new Interval(0, particles - 1).points(21);
        double[] states = new Interval(-1.8, 1.8).points(37);
        Function<Bandwidths, double[]> errors = h -> {
            FieldGrid grid = fields.on(times, labels, states, h, fields.floor(1));
            double[] squares = new double[2];
            for (int k = 0; k < times.length; k++) {
                for (int u = 0; u < labels.length; u++) {
                    for (int x = 0; x < states.length; x++) {
                        double truth = density(times[k], (labels[u] + 0.5) / particles, states[x], contrast);
                        squares[0] += Math.pow(grid.density()[k][u][x] - truth, 2);
                        squares[1] += truth * Math.pow(grid.drift()[k][u][x] + RATE * states[x], 2);
                    }
                }
            }
            return new double[] {Math.sqrt(squares[0]), Math.sqrt(squares[1])};
        };
        List<Interval> limits = List.of(
                new Interval(dt, 2 * end), new Interval(particles / 100.0, 2 * particles), new Interval(0.02, 2));
        double[] start = {end / 4, particles / 8.0, 0.3};

        Estimate.Findings findings = new Estimator(snapshot)
                .answer(Question.at(List.of(), true))
                .findings()
                .orElseThrow();

        Smoothing chosen = findings.fields().orElseThrow().bandwidths();
        for (int field : new int[] {0, 1}) {
            ToDoubleFunction<double[]> error = h -> errors.apply(new Bandwidths(h[0], h[1], h[2]))[field];
            double[] best = WidthSearch.minimise(error, start, limits);
            assertThat(errors.apply(field == 0 ? chosen.density() : chosen.drift())[field])
                    .as("field %d: chose %s, best is %s", field, chosen, Arrays.toString(best))
                    .isLessThan(1.3 * error.applyAsDouble(best));
        }
        assertThat(findings.fit().diffusion()).isCloseTo(SIGMA * SIGMA, withinPercentage(3));
    }
}
