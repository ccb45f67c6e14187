package graphon.testkit;

import static graphon.testkit.EstimateAssert.assertThatEstimate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akka.NotUsed;
import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.stream.javadsl.Flow;
import akka.stream.javadsl.Sink;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimation;
import graphon.numerics.estimate.Status;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Readings;
import graphon.numerics.simulation.Truth;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class TestkitTest {
    private static final ActorTestKit KIT = ActorTestKit.create();
    private static final SimulatedSystem SENSORS =
            SimulatedSystem.preset("sensors", "particles = 12, steps = 4000, g = \"exp(-lag / 0.2)\"");

    @AfterAll
    static void shutDown() {
        KIT.shutdownTestKit();
    }

    private static List<Readings> through(SimulatedSystem system, Flow<Readings, Readings, NotUsed> fault) {
        return system.source()
                .via(fault)
                .runWith(Sink.seq(), KIT.system())
                .toCompletableFuture()
                .join();
    }

    private static Estimate estimate(Flow<Readings, Readings, NotUsed> fault) {
        Estimation estimation = new Estimation(SENSORS.model());
        through(SENSORS, fault).forEach(estimation::add);
        return estimation.finish();
    }

    private static double[] states(List<Readings> batches) {
        return batches.stream()
                .flatMapToDouble(batch -> Arrays.stream(batch.state(), 0, batch.size()))
                .toArray();
    }

    @Test
    void faultsFollowTheSeedAndNotTheBatches() {
        Function<Long, Flow<Readings, Readings, NotUsed>> all = seed -> Faults.gaps(0.1, seed)
                .via(Faults.readingError(0.1, seed))
                .via(Faults.repeats(0.1, seed + 1))
                .via(Faults.lateness(0.1, 0.1, seed + 2));

        assertThat(states(through(SENSORS, all.apply(1L))))
                .isEqualTo(states(through(SENSORS.inBatchesOf(7), all.apply(1L))))
                .isNotEqualTo(states(through(SENSORS, all.apply(5L))));
    }

    @Test
    void eachFaultShowsInTheEstimateAsWhatItIs() {
        double all = (double) SENSORS.readings();

        assertThat(estimate(Faults.gaps(0.2, 1)).readings().of(Fate.ACCEPTED) / all)
                .isCloseTo(0.8, within(0.01));
        assertThat(estimate(Faults.repeats(0.3, 1)).readings().of(Fate.DUPLICATE) / all)
                .isCloseTo(0.3, within(0.01));
        assertThat(estimate(Faults.lateness(0.1, 1, 1)).readings().of(Fate.LATE) / all)
                .isCloseTo(0.1, within(0.01));
        assertThatEstimate(estimate(Faults.lateness(0.1, 0.03, 1))).hasReadings(Fate.ACCEPTED, SENSORS.readings());
        assertThat(estimate(Faults.readingError(0.1, 1))
                        .findings()
                        .orElseThrow()
                        .fit()
                        .readingError())
                .isCloseTo(0.1, within(0.02));
    }

    @Test
    void everyAssertionHoldsForTheTruthAndFailsOtherwise() {
        EstimateAssert that = assertThatEstimate(estimate(Faults.repeats(0.1, 1)));
        Truth other = SimulatedSystem.preset("sensors", "particles = 12, g = \"1 - lag / 2\"")
                .truth();

        that.isCloseTo(SENSORS.truth(), 0.25)
                .covers(SENSORS.truth(), 0.8)
                .hasChanges(0)
                .hasReadings(Fate.LATE, 0);
        assertThatThrownBy(() -> that.isCloseTo(other, 0.25))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("error of at most 0.25", "accepted=48012");
        assertThatThrownBy(() -> that.covers(other, 0.8)).hasMessageContaining("Expected the band");
        assertThatThrownBy(() -> that.hasStatus(Status.NO_INTERACTION)).hasMessageContaining("Verdict: estimated");
        assertThatThrownBy(() -> that.hasChanges(1)).hasMessageContaining("Expected 1 changes");
        assertThatThrownBy(() -> that.hasReadings(Fate.LATE, 1)).hasMessageContaining("but 0 were");
        assertThatThrownBy(() -> that.hasNote("unheard of")).hasMessageContaining("Expected a note");
    }
}
