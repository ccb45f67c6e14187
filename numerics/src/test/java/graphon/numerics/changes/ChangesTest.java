package graphon.numerics.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Curve;
import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Period;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Topology;
import graphon.numerics.simulation.ParticleSystem;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private static final double SWITCH = 300;

    private static Systems system() {
        Systems system = Systems.sensors();
        system.particles = 24;
        system.topology = Topology.RING;
        system.steps = 11_000;
        system.dt = 0.05;
        system.substeps = 3;
        system.graphon = (u, v) -> Math.exp(-lag(u, v) / 0.1);
        system.force = z -> -12 * Math.tanh(z);
        return system;
    }

    private static double lag(double u, double v) {
        return Math.min(Math.abs(u - v), 1 - Math.abs(u - v));
    }

    private static Question over(Period period) {
        return new Question(Optional.empty(), 1, Optional.empty(), Optional.empty(), List.of(), period, true);
    }

    @Test
    void aChangeIsPlacedAndEachRegimeAndWindowHasItsOwnGraphon() {
        Systems system = system();
        system.later = Optional.of(new ParticleSystem.Later(
                SWITCH,
                (u, v) -> Math.exp(-Math.pow(lag(u, v) / 0.1, 2))
                        + 0.8 * Math.exp(-Math.pow((lag(u, v) - 0.3) / 0.08, 2))));
        Estimator estimator = new Estimator(system.sums(system.readings(1)));
        Estimate whole = estimator.answer(over(Period.ALL));
        Estimate latest = estimator.answer(
                over(new Period(OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.of(200))));
        OverTime course = whole.findings().orElseThrow().course().overTime().orElseThrow();

        assertThat(whole.changes()).singleElement().satisfies(change -> {
            assertThat(change.time()).isCloseTo(SWITCH, within(30.0));
            assertThat(change.detected()).isBetween(SWITCH, SWITCH + 130);
        });
        assertThat(whole.notes()).anyMatch(note -> note.contains("mixes regimes"));
        assertThat(whole.regimes())
                .hasSize(2)
                .allSatisfy(regime -> assertThat(system.error(regime)).isLessThan(0.3));
        assertThat(latest.findings().orElseThrow().span().low()).isCloseTo(350, within(30.0));
        assertThat(latest.changes()).isEmpty();
        assertThat(system.error(latest)).isLessThan(0.3);
        int hump = Curve.nearest(course.lag(), 7);
        assertThat(course.value()[course.value().length - 1][hump] - course.value()[0][hump])
                .isGreaterThan(0.5);
    }

    @Test
    void aCycleThatPushesSomeLabelsHarderIsNoChange() {
        Systems system = system();
        List<Reading> readings = system.readings(2).stream()
                .map(reading -> reading.withState(reading.state()[0]
                        + (1 + 0.5 * Math.cos(reading.label() * Math.PI / 12)) * Math.sin(reading.time() / 20)))
                .toList();

        assertThat(system.estimate(readings).changes()).isEmpty();
    }

    @Test
    void aLadderKeepsRecentSpansShortAndNeverMergesAcrossABarrier() {
        Ladder<Double> ladder = new Ladder<>(24, size -> size, Double::sum);
        IntStream.rangeClosed(1, 20_000).forEach(block -> ladder.add(1000.0, block, Set.of(777L)));

        assertThat(ladder.rungs())
                .hasSize(24)
                .anyMatch(rung -> rung.first() == 777)
                .allMatch(rung -> rung.sums() == 1000 * (rung.end() - rung.first()));
        assertThat(ladder.rungs().get(23).sums()).isEqualTo(1000);
    }
}
