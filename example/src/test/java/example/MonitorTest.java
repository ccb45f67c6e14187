package example;

import static graphon.testkit.EstimateAssert.assertThatEstimate;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.stream.javadsl.Keep;
import akka.stream.testkit.TestSubscriber;
import akka.stream.testkit.javadsl.TestSink;
import akka.stream.testkit.javadsl.TestSource;
import graphon.actors.Estimates;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Status;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Topology;
import graphon.testkit.Faults;
import graphon.testkit.SimulatedSystem;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MonitorTest {
    private static final ActorTestKit KIT = ActorTestKit.create();
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @AfterAll
    static void shutDown() {
        KIT.shutdownTestKit();
    }

    @Test
    void allThreeWaysFindTheChainsCoupling() {
        TestProbe<Estimate> probe = KIT.createTestProbe();
        KIT.spawn(ThreeWays.byActor(probe.getRef()));

        for (Estimate estimate : List.of(
                ThreeWays.byCalls(),
                ThreeWays.byStream(KIT.system()).toCompletableFuture().join(),
                probe.receiveMessage(PATIENCE))) {
            assertThatEstimate(estimate).hasStatus(Status.ESTIMATED).hasReadings(Fate.ACCEPTED, 80_000);
            assertEquals(Math.exp(-1), estimate.graphon().orElseThrow().interpolate(3), 0.1);
        }
    }

    @Test
    void faultsDoNotSpoilTheEstimate() {
        SimulatedSystem sensors = SimulatedSystem.preset("sensors", "particles = 16, steps = 8999");
        TestSubscriber.Probe<Estimate> estimates = sensors.source()
                .via(Faults.repeats(0.1, 1))
                .via(Faults.lateness(0.1, 0.05, 2))
                .via(Estimates.everyFrames(5000, sensors.model()))
                .runWith(TestSink.create(KIT.system()), KIT.system());

        assertThatEstimate(estimates.request(2).expectNext()).hasStatus(Status.ESTIMATED);
        assertThatEstimate(estimates.expectNext())
                .hasReadings(Fate.ACCEPTED, sensors.readings())
                .isCloseTo(sensors.truth(), 0.2)
                .covers(sensors.truth(), 0.8);
        estimates.expectComplete();
    }

    @Test
    void aFewReadingsGiveNoCurve() {
        var ends = TestSource.<Readings>create(KIT.system())
                .via(Estimates.everyFrames(100, Model.on(Topology.LINE)))
                .toMat(TestSink.create(KIT.system()), Keep.both())
                .run(KIT.system());
        Chain chain = new Chain();

        for (int step = 0; step < 5; step++) {
            ends.first().sendNext(Readings.frame(step * Chain.DT, chain.positions, chain.step()));
        }
        ends.first().sendComplete();

        assertThatEstimate(ends.second().requestNext())
                .hasStatus(Status.UNDETERMINED)
                .hasReadings(Fate.ACCEPTED, 50);
    }

    @Test
    void theLibraryBringsNoBrokerServerOrLoggingBackEnd() {
        for (String foreign :
                List.of("org/apache/kafka", "org/eclipse/paho", "akka/http", "org/sqlite", "ch/qos/logback")) {
            assertNull(getClass().getClassLoader().getResource(foreign), foreign);
        }
    }
}
