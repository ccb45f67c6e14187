package graphon.numerics.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import graphon.numerics.Curve;
import graphon.numerics.Systems;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Beyond one dimension and g(|u - v|). */
class WholeModelTest {

    @ParameterizedTest
    @CsvSource({"24, 2", "16, 3", "3000, 2"})
    void statesOfSeveralDimensions(int particles, int dimension) {
        Systems system = particles > Layout.FEW ? Systems.crowd(particles) : Systems.sensors();
        system.steps = particles > Layout.FEW ? 40 : 3000;
        system.dimension = dimension;
        List<Systems.Reading> readings = system.readings(1);
        Systems.Reading near = readings.get(readings.size() / 2);
        Question.Point point = new Question.Point(
                near.time(), near.label(), Arrays.stream(near.state()).boxed().toList());

        Estimate estimate = new Estimator(system.sums(readings)).answer(Question.at(List.of(point), false));

        assertThat(system.error(estimate)).isLessThan(0.15);
        assertThat(estimate.curves().orElseThrow().force().orElseThrow().interpolate(0.5))
                .isCloseTo(system.force.applyAsDouble(0.5), withinPercentage(20));
        KernelFields.Value value = estimate.findings()
                .orElseThrow()
                .fields()
                .orElseThrow()
                .points()
                .get(0);
        assertThat(value.density()).isPositive();
        assertThat(value.drift()).hasSize(dimension);
    }

    @Test
    void statesThatWrap() {
        Systems system = Systems.sensors();
        system.period = 2 * Math.PI;
        system.force = z -> -5 * Math.sin(z);
        system.external = x -> 1;

        Estimate estimate = system.estimate(system.readings(1));

        assertThat(system.error(estimate)).isLessThan(0.12);
        assertThat(estimate.readings().of(Fate.SET_ASIDE)).isZero();

        Estimate untold = new Estimator(Systems.sums(Model.on(Topology.LINE), system.readings(1), 4096))
                .answer(Question.COUPLING);
        assertThat(untold.status()).isEqualTo(Status.UNDETERMINED);
        assertThat(untold.notes().get(0)).contains("--state-period");
    }

    @Test
    void noiseThatDependsOnTheStateAndHeldOutTime() {
        Systems system = Systems.sensors();
        system.sigma = x -> 0.5 + 0.3 * Math.tanh(2 * x);

        Estimate estimate = new Estimator(system.sums(system.readings(1))).answer(Question.at(List.of(), true));

        assertThat(system.error(estimate)).isLessThan(0.1);
        Curve diffusion = estimate.findings()
                .orElseThrow()
                .fields()
                .orElseThrow()
                .diffusion()
                .orElseThrow();
        for (double x : new double[] {-0.3, 0, 0.3}) {
            assertThat(diffusion.interpolate(x))
                    .isCloseTo(Math.pow(system.sigma.applyAsDouble(x), 2), withinPercentage(15));
        }
        assertThat(estimate.findings().orElseThrow().fit().heldOut().orElseThrow())
                .isBetween(0.002, 0.05);
    }

    @ParameterizedTest
    @CsvSource({"24, AUTO", "24, GENERAL", "10000, GENERAL"})
    void communitiesGetAGeneralGraphon(int particles, Form form) {
        Systems system = particles > Layout.FEW ? Systems.crowd(particles) : Systems.sensors();
        system.graphon = (u, v) -> (u < 0.4) == (v < 0.4) ? 1 : 0.1;
        system.form = form;

        Estimate estimate = system.estimate(system.readings(1));

        assertThat(estimate.curves().orElseThrow().graphon()).isInstanceOf(Graphon.General.class);
        assertThat(system.error(estimate)).isLessThan(particles > Layout.FEW ? 0.25 : 0.15);
        assertThat(estimate.notes().stream().anyMatch(note -> note.contains("no function of the lag")))
                .isEqualTo(form == Form.AUTO);
    }

    @Test
    void aSmoothGeneralGraphon() {
        Systems system = Systems.sensors();
        system.graphon = (u, v) -> 2 * u * v;
        system.form = Form.GENERAL;

        assertThat(system.error(system.estimate(system.readings(1)))).isLessThan(0.2);
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "DIRECTED"})
    void oneWayCouplingGetsASignedLag(Form form) {
        Systems system = Systems.sensors();
        system.graphon = (u, v) -> v > u ? Math.exp(-(v - u) / 0.15) : 0;
        system.force = z -> -12 * Math.tanh(z);
        system.external = x -> -4 * x;
        system.form = form;

        Estimate estimate = system.estimate(system.readings(1));

        assertThat(system.error(estimate)).isLessThan(0.2);
        assertThat(estimate.byLag().orElseThrow().scaledAt()).isCloseTo(-1, within(1e-6));
        assertThat(estimate.byLag().orElseThrow().curve().interpolate(2)).isCloseTo(0, within(0.15));
    }

    @Test
    void aKnownForceGivesAbsoluteWeightsAndTheFiguresHoldTheTruth() {
        Systems system = Systems.sensors();
        system.graphon = system.byLag(lag -> 3 * Math.exp(-lag / 0.1));
        system.force = z -> -4 * Math.tanh(z);
        Question question = new Question(
                Optional.empty(), 1, Optional.of(system.force), Optional.empty(), List.of(), Period.ALL, false);

        Estimate estimate = new Estimator(system.sums(system.readings(1))).answer(question);

        double[] weights = IntStream.range(1, 24)
                .mapToDouble(lag -> 3 * Math.exp(-lag / 2.4))
                .toArray();
        assertThat(estimate.byLag().orElseThrow().curve().value()).containsExactly(weights, within(0.2));
        Coupling found = estimate.curves().orElseThrow().measures().orElseThrow();
        double meanWeight = IntStream.range(1, 24)
                .mapToDouble(lag -> weights[lag - 1] * 2 * (24 - lag) / (24 * 23))
                .sum();
        assertThat(found.strength().value())
                .isCloseTo(4 * meanWeight, within(1.5 * found.strength().halfWidth()));
        assertThat(found.range().value())
                .isCloseTo(
                        0.5 + Arrays.stream(weights).sum() / weights[0],
                        within(1.5 * found.range().halfWidth()));
        assertThat(found.strength().halfWidth())
                .isLessThan(0.2 * found.strength().value());
    }
}
