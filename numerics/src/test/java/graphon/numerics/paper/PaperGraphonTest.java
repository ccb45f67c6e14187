package graphon.numerics.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Interval;
import graphon.numerics.fields.FieldGrid;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaperGraphonTest {
    private static final int LABELS = 64;

    private static double g(double lag) {
        return Math.exp(-Math.pow(lag / 0.08, 2) / 2) + 0.6 * Math.exp(-Math.pow((lag - 0.3) / 0.06, 2) / 2);
    }

    /** Normal laws, for which the sum of F(z) = -z exp(-z²/2) over the states has a closed form. */
    @Test
    void exactFieldsOnARingGiveTheGraphon() {
        double[] times = new Interval(0.05, 0.95).points(10);
        double[] labels =
                IntStream.range(0, LABELS).mapToDouble(k -> (k + 0.5) / LABELS).toArray();
        double[] states = new Interval(-9, 9).points(96);
        double variance = 0.25;
        DoubleBinaryOperator mean = (t, u) -> Math.exp(-2 * t)
                * IntStream.rangeClosed(1, 14)
                        .mapToDouble(k -> 0.5 / Math.sqrt(k) * Math.sin(2 * Math.PI * k * u + k * k))
                        .sum();
        double[][][] density = new double[times.length][LABELS][states.length];
        double[][][] drift = new double[times.length][LABELS][states.length];
        for (int k = 0; k < times.length; k++) {
            for (int v = 0; v < LABELS; v++) {
                double centre = mean.applyAsDouble(times[k], labels[v]);
                for (int x = 0; x < states.length; x++) {
                    double z = states[x] - centre;
                    density[k][v][x] = Math.exp(-z * z / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);
                    double pull = -z * Math.exp(-z * z / (2 * (1 + variance))) / Math.pow(1 + variance, 1.5);
                    for (int u = 0; u < LABELS; u++) {
                        double lag = Math.abs(labels[u] - labels[v]);
                        drift[k][u][x] += g(Math.min(lag, 1 - lag)) * (pull - states[x]) / LABELS;
                    }
                }
            }
        }
        OptionalDouble unused = OptionalDouble.empty();

        double[] found = PaperGraphon.of(
                new FieldGrid(times, labels, states, density, drift),
                true,
                new PaperParameters(unused, 1e-6, 0, unused, LABELS, t -> Math.cos(Math.PI * t)));

        assertThat(found)
                .containsExactly(
                        IntStream.rangeClosed(0, LABELS / 2)
                                .mapToDouble(lag -> g((double) lag / LABELS))
                                .toArray(),
                        within(0.01));
    }
}
