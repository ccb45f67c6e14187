package graphon.numerics.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.intake.Fate;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real sensors' flaws, each put into a clean record, with no setting changed. */
class FlawsTest {
    private static final Systems SYSTEM = Systems.sensors();
    private static final List<Reading> CLEAN = SYSTEM.readings(1);

    private final Random random = new Random(5);

    private static Estimate right(Stream<Reading> readings, double tolerance) {
        Estimate estimate = SYSTEM.estimate(readings.toList());
        assertThat(SYSTEM.error(estimate)).isLessThan(tolerance);
        assertThat(estimate.curves().orElseThrow().force().orElseThrow().interpolate(0.3))
                .isCloseTo(SYSTEM.force.applyAsDouble(0.3), withinPercentage(150 * tolerance));
        return estimate;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.04, 0.15})
    void readingErrorIsMeasuredAndCorrected(double size) {
        Estimate estimate = right(
                CLEAN.stream().map(r -> r.withState(r.state()[0] + size * random.nextGaussian())), 0.1 + size / 3);

        Deconvolution fit = estimate.findings().orElseThrow().fit();
        assertThat(fit.readingError()).isCloseTo(size, withinPercentage(15));
        assertThat(fit.diffusion()).isCloseTo(0.25, withinPercentage(8));
    }

    @Test
    void readingErrorInACrowdIsCorrected() {
        Systems crowd = Systems.crowd(8000);

        Estimate estimate = crowd.estimate(crowd.readings(2).stream()
                .map(r -> r.withState(r.state()[0] + 0.05 * random.nextGaussian()))
                .toList());

        assertThat(crowd.error(estimate)).isLessThan(0.15);
        assertThat(estimate.findings().orElseThrow().fit().readingError()).isCloseTo(0.05, withinPercentage(10));
    }

    @Test
    void absentReadingsAndFaultCodesDoLittleHarm() {
        Estimate estimate = right(
                CLEAN.stream()
                        .filter(r -> random.nextInt(5) > 0)
                        .map(r -> random.nextInt(2000) == 0 ? r.withState(-68.8) : r),
                0.1);

        assertThat(estimate.readings().of(Fate.SET_ASIDE)).isBetween(30L, 90L);
    }

    @Test
    void sensorsOnTheirOwnClocksAreNotTakenForOne() {
        Systems fine = Systems.sensors();
        fine.steps *= 3;
        fine.dt /= 3;
        fine.substeps = 2;

        right(fine.readings(1).stream().filter(r -> Math.round(r.time() / fine.dt) % 3 == r.id() % 3), 0.1);
    }

    @Test
    void sensorsThatStartLateAreWaitedFor() {
        Estimate estimate = right(CLEAN.stream().filter(r -> r.id() % 6 != 2 || r.time() > 60), 0.1);

        assertThat(estimate.findings().orElseThrow().fit().used()).isBetween(0.6, 0.8);
    }

    @Test
    void aForceCommonToAllIsLeftOut() {
        Systems system = Systems.sensors();
        system.external = x -> 0;

        Estimate estimate = system.estimate(system.readings(1).stream()
                .map(r -> r.withState(r.state()[0] + 2 * Math.sin(r.time() / 2)))
                .toList());

        assertThat(system.error(estimate)).isLessThan(0.12);
        assertThat(estimate.notes()).anyMatch(note -> note.contains("together"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stuck", "copy", "late copy"})
    void aStuckOrCopyingSensorIsLeftOut(String flaw) {
        int n = SYSTEM.particles;
        Estimate estimate = right(
                IntStream.range(n, CLEAN.size())
                        .mapToObj(k -> k % n != 15
                                ? CLEAN.get(k)
                                : CLEAN.get(k)
                                        .withState(
                                                flaw.equals("stuck")
                                                        ? new double[] {0.4}
                                                        : CLEAN.get(k - 9 - (flaw.equals("copy") ? 0 : n))
                                                                .state())),
                0.13);

        assertThat(estimate.notes()).anyMatch(note -> note.contains("stuck"));
    }

    @ParameterizedTest
    @CsvSource({"1, 8", "2, 10"})
    void aCopyAmongFewSensorsIsNoDepartureFromTheLag(int copying, int original) {
        Systems system = Systems.sensors();
        system.particles = 12;
        system.steps = 25_000;
        system.graphon = system.byLag(lag -> 1 / (1 + Math.pow(lag / 0.24, 3)));
        List<Reading> clean = system.readings(1);

        Estimate estimate = system.estimate(IntStream.range(0, clean.size())
                .mapToObj(k -> clean.get(k)
                        .withState(clean.get(k % 12 == copying ? k - copying + original : k)
                                .state()))
                .toList());

        assertThat(estimate.curves().orElseThrow().graphon()).isInstanceOf(Graphon.ByLag.class);
        assertThat(system.error(estimate)).isLessThan(0.15);
    }

    @Test
    void unevenAndRepeatedLabelsGiveLagsInTheirOwnUnits() {
        Systems system = Systems.sensors();
        DoubleUnaryOperator depth = u -> Math.pow(Math.floor(u * 16), 1.5);
        DoubleUnaryOperator g = lag -> Math.exp(-lag / 12);
        system.graphon = (u, v) -> g.applyAsDouble(Math.abs(depth.applyAsDouble(u) - depth.applyAsDouble(v)));

        Estimate estimate = system.estimate(system.readings(1).stream()
                .map(r -> new Reading(r.time(), r.id(), depth.applyAsDouble((r.id() + 0.5) / 24), r.state()))
                .toList());

        for (double lag : new double[] {5, 12, 30}) {
            assertThat(estimate.byLag().orElseThrow().curve().interpolate(lag))
                    .isCloseTo(g.applyAsDouble(lag - 1), within(0.1));
        }
    }

    @Test
    void coarseSamplingIsCorrectedAndThenRefused() {
        Systems system = Systems.sensors();
        system.dt = 0.16;
        system.substeps = 20;
        assertThat(right(system.readings(1).stream(), 0.1).notes()).anyMatch(note -> note.contains("coarse"));

        system.dt = 1;
        system.steps = 2500;
        system.substeps = 60;
        Estimate estimate = system.estimate(system.readings(1));

        assertThat(estimate.status()).isEqualTo(Status.UNDETERMINED);
        assertThat(estimate.notes().get(0)).contains("too coarse");
    }
}
