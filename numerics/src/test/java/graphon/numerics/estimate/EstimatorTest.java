package graphon.numerics.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import graphon.numerics.Curve;
import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.Topology;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.simulation.Truth;
import graphon.numerics.sums.SequentialSums;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole estimates of clean systems, against their truth. */
class EstimatorTest {
    /** From the usual decays alone, this fit settles on a wide graphon and a force of the wrong sign. */
    @Test
    void aCouplingThatPeaksAwayFromLagZeroIsFound() {
        Systems system = Systems.crowd(20_000);
        system.steps = 100;
        system.graphon = system.byLag(lag -> Math.exp(-2 * Math.pow(lag / 0.12 - 0.6, 2)));
        system.force = z -> -3 * Math.tanh(1.5 * z);
        SequentialSums sums = new SequentialSums(system.model());
        new Simulation(system.build(), 142, 16_384).forEachRemaining(sums::add);
        sums.flush();

        assertThat(system.error(new Estimator(sums.snapshot()).answer(Question.COUPLING)))
                .isLessThan(0.25);
    }

    private static Curve graphon(Estimate estimate) {
        return estimate.byLag().orElseThrow().curve();
    }

    private static Curve force(Estimate estimate) {
        return estimate.curves().orElseThrow().force().orElseThrow();
    }

    @Test
    void sensorsGiveGraphonForceFreeTermAndDiffusion() {
        Systems system = Systems.sensors();

        Estimate estimate = system.estimate(system.readings(1));

        assertThat(system.error(estimate)).isLessThan(0.1);
        Curve truth = new Truth(system.build()).graphon(estimate).orElseThrow();
        Curve g = graphon(estimate);
        assertThat(IntStream.range(1, 23)
                        .filter(k -> g.lower(k) <= truth.value()[k] && truth.value()[k] <= g.upper(k))
                        .count())
                .isGreaterThan(15);
        assertThat(force(estimate).interpolate(0.3)).isCloseTo(system.force.applyAsDouble(0.3), withinPercentage(12));
        Deconvolution fit = estimate.findings().orElseThrow().fit();
        assertThat(fit.diffusion()).isCloseTo(0.25, withinPercentage(3));
        assertThat(fit.readingError()).isZero();
        Curve free = new Curve(fit.freeTerm().state(), fit.freeTerm().value()[8], Optional.empty());
        assertThat((free.interpolate(0.3) - free.interpolate(-0.3)) / 0.6).isCloseTo(-0.43, within(0.2));
    }

    @ParameterizedTest
    @EnumSource(Topology.class)
    void aCrowdInATransientGivesItsGraphon(Topology topology) {
        Systems system = Systems.crowd(8000);
        system.topology = topology;

        assertThat(system.error(system.estimate(system.readings(1)))).isLessThan(0.1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0})
    void littleNoiseIsNotTakenForAFlaw(double sigma) {
        Systems system = Systems.crowd(3000);
        system.sigma = x -> sigma;

        Estimate estimate = system.estimate(system.readings(1));

        assertThat(system.error(estimate)).isLessThan(0.05);
        assertThat(estimate.findings().orElseThrow().fit().readingError()).isZero();
        assertThat(estimate.findings().orElseThrow().fit().diffusion()).isCloseTo(sigma * sigma, within(1e-4));
    }

    @Test
    void theAnswerDoesNotDependOnUnitsOrOrigins() {
        Systems system = Systems.sensors();
        system.steps = 2000;
        List<Reading> readings = system.readings(2);
        Estimate plain = system.estimate(readings);

        Estimate moved = system.estimate(readings.stream()
                .map(r ->
                        new Reading(1.7e9 + 45_000 * r.time(), r.id(), -3 + r.label() / 40, 273 + r.state()[0] / 1000))
                .toList());

        assertThat(graphon(moved).value()).containsExactly(graphon(plain).value(), within(1e-3));
        assertThat(graphon(moved).at()[3]).isCloseTo(0.1, within(1e-9));
        assertThat(force(moved).interpolate(0.3e-3) * 45_000e3)
                .isCloseTo(force(plain).interpolate(0.3), withinPercentage(0.2));
    }

    @Test
    void aSpreadThatGrowsTenfoldIsFollowed() {
        Systems system = Systems.sensors();
        system.force = z -> -8 * z;
        List<Reading> readings = new ArrayList<>();
        system.sigma = x -> 0.05;
        system.initial = (u, axis, normal, uniform) -> 0.02 * normal;
        system.steps = 1500;
        readings.addAll(system.readings(3));
        system.sigma = x -> 0.5;
        system.steps = 5000;
        system.readings(4).forEach(r -> readings.add(new Reading(r.time() + 70, r.id(), r.label(), r.state())));

        Estimate estimate = system.estimate(readings);

        assertThat(system.error(estimate)).isLessThan(0.12);
        assertThat(force(estimate).interpolate(0.3)).isCloseTo(-2.4, withinPercentage(15));
    }

    @Test
    void noCurveIsShownWithoutSupport() {
        Systems uncoupled = Systems.sensors();
        uncoupled.steps = 20_000;
        uncoupled.force = z -> 0;
        uncoupled.external = x -> -8 * x;
        Systems alike = Systems.crowd(5000);
        alike.topology = Topology.RING;
        alike.initial = (u, axis, normal, uniform) -> 0.4 * normal;
        Systems early = Systems.sensors();
        early.steps = 40;

        List<Estimate> estimates = Stream.of(uncoupled, alike, early)
                .map(system -> system.estimate(system.readings(1)))
                .toList();

        assertThat(estimates)
                .map(Estimate::status)
                .containsExactly(Status.NO_INTERACTION, Status.UNDETERMINED, Status.UNDETERMINED);
        assertThat(estimates)
                .allMatch(estimate ->
                        estimate.curves().isEmpty() && !estimate.notes().isEmpty());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void tinyOrDegenerateRecordsGetAVerdictAndNoFailure(long seed) {
        Random random = new Random(seed);
        Systems system = Systems.sensors();
        system.particles = 2 + random.nextInt(5);
        system.steps = 1 + random.nextInt(seed % 2 == 0 ? 4 : 400);
        system.topology = random.nextBoolean() ? Topology.LINE : Topology.RING;
        system.form = List.of(Form.values()).get(random.nextInt(4));
        system.dimension = 1 + random.nextInt(2);
        system.sigma = x -> seed % 3 == 0 ? 0 : 0.5;
        system.initial = (u, axis, normal, uniform) -> seed % 4 == 0 ? 1 : normal;

        Estimate estimate = new Estimator(system.sums(system.readings(seed))).answer(Question.at(List.of(), true));

        assertThat(estimate.curves().isPresent()).isEqualTo(estimate.status() == Status.ESTIMATED);
        assertThat(estimate.readings().of(Fate.ACCEPTED))
                .isEqualTo(system.build().readings());
    }
}
