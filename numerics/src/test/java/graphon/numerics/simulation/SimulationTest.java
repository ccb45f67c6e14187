package graphon.numerics.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.rng.simple.RandomSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static double[] pull(Interaction interaction, double[] states) {
        double[] drift = new double[states.length];
        DoubleSummaryStatistics range = Arrays.stream(states).summaryStatistics();
        interaction.addTo(drift, states, new Interval(range.getMin(), range.getMax()));
        return drift;
    }

    private static double[] firstStates(Systems system) {
        system.steps = 1;
        return system.readings(1).stream()
                .limit(system.particles)
                .mapToDouble(reading -> reading.state()[0])
                .toArray();
    }

    @Test
    void allPairsAndTheMeshGiveTheSumAsWritten() {
        Systems system = Systems.crowd(700);
        system.graphon = (u, v) -> u * Math.exp(-4 * v);
        ParticleSystem built = system.build();
        double[] states = firstStates(system);
        double[] naive = IntStream.range(0, 700)
                .mapToDouble(i -> IntStream.range(0, 700)
                        .mapToDouble(j -> built.weight(built.place(i), built.place(j))
                                * system.force.applyAsDouble(states[i] - states[j])
                                / 700)
                        .sum())
                .toArray();

        assertThat(pull(new AllPairs(built), states)).containsExactly(naive, within(1e-5));
        assertThat(pull(new MeshInteraction(built), states)).containsExactly(naive, within(2e-3));
        assertThat(new MeshInteraction(built).degrees()).containsExactly(new AllPairs(built).degrees(), within(1e-4));
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 100_000})
    void randomEdgesHaveTheGraphonsMeanThinnedOrNot(int mostDegree) {
        Systems system = Systems.crowd(3000);
        ParticleSystem built = system.build();
        double[] states = firstStates(system);

        RandomEdges edges = new RandomEdges(built, mostDegree, RandomSource.XO_SHI_RO_256_PP.create(1L));

        MeshInteraction fixed = new MeshInteraction(built);
        double[] expected = pull(fixed, states);
        assertThat(Matrices.dot(pull(edges, states), expected))
                .isCloseTo(Matrices.dot(expected, expected), withinPercentage(3));
        assertThat(Arrays.stream(edges.degrees()).sum())
                .isCloseTo(Arrays.stream(fixed.degrees()).sum(), withinPercentage(2));
        assertThat(Arrays.stream(edges.degrees()).distinct().count()).isGreaterThan(10);
    }

    @Test
    void aLinearSystemReachesItsKnownVariance() {
        Systems system = Systems.crowd(5000);
        system.steps = 150;
        system.graphon = (u, v) -> 1;
        system.force = z -> -2 * z;

        double[] last = system.readings(2).stream()
                .skip(150 * 5000)
                .mapToDouble(reading -> reading.state()[0])
                .toArray();

        assertThat(Matrices.dot(last, last) / last.length).isCloseTo(0.25 / (2 * 3), withinPercentage(6));
    }

    @Test
    void theSeedAloneDecidesTheReadings() {
        Systems system = Systems.sensors();
        system.steps = 5;
        DoubleArrayList oneByOne = new DoubleArrayList();
        new Simulation(system.build(), 9, 1).forEachRemaining(batch -> oneByOne.add(batch.state()[0]));
        Function<List<Reading>, double[]> states = readings ->
                readings.stream().mapToDouble(reading -> reading.state()[0]).toArray();

        assertThat(oneByOne.toDoubleArray())
                .hasSize(6 * 24)
                .isEqualTo(states.apply(system.readings(9)))
                .isNotEqualTo(states.apply(system.readings(10)));
    }

    @Test
    void aSystemThatBlowsUpSaysSo() {
        Systems system = Systems.sensors();
        system.external = x -> 100 * x * x * x;

        assertThatThrownBy(() -> system.readings(1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("broke down by t =");
    }
}
