package graphon.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akka.Done;
import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.japi.Pair;
import akka.stream.javadsl.Flow;
import akka.stream.javadsl.Keep;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import akka.stream.testkit.TestPublisher;
import akka.stream.testkit.TestSubscriber;
import akka.stream.testkit.javadsl.TestSink;
import akka.stream.testkit.javadsl.TestSource;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimation;
import graphon.numerics.estimate.Question;
import graphon.numerics.estimate.Status;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Topology;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.protocol.settings.SystemFile;
import graphon.streams.Sources;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@org.junit.jupiter.api.Timeout(300)
class EstimatesTest {
    private static final ActorTestKit KIT = ActorTestKit.create(ConfigFactory.parseString("graphon.parallelism = 2"));
    private static final Model MODEL = Model.on(Topology.LINE);
    private static final ParticleSystem SYSTEM = SystemFile.load(
                    "sensors", ConfigFactory.parseString("particles = 12, steps = 3499, g = \"exp(-lag / 0.2)\""))
            .system();

    @AfterAll
    static void shutDown() {
        KIT.shutdownTestKit();
    }

    private static Flow<Readings, Estimate, EstimateHandle> flow(boolean periodic) {
        return periodic ? Estimates.everyFrames(1000, MODEL) : Estimates.flow(MODEL);
    }

    private static double[] plainGraphon() {
        Estimation estimation = new Estimation(MODEL);
        new Simulation(SYSTEM, 1, 500).forEachRemaining(estimation::add);
        return graphon(estimation.finish());
    }

    private static double[] graphon(Estimate estimate) {
        return estimate.graphon().orElseThrow().value();
    }

    private static <T> T await(CompletionStage<T> stage) {
        return stage.toCompletableFuture().join();
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 100_000})
    void estimatesComeAfterTheSameFramesWhateverTheBatches(int batchSize) {
        List<Estimate> all =
                await(Sources.simulation(SYSTEM, 1, batchSize).via(flow(true)).runWith(Sink.seq(), KIT.system()));

        assertThat(all)
                .extracting(estimate ->
                        Math.round(estimate.findings().orElseThrow().span().high() / 0.04) + 1)
                .containsExactly(1000L, 2000L, 3000L, 3500L);
        assertThat(all)
                .allSatisfy(estimate ->
                        assertThat(estimate.readings().of(Fate.ACCEPTED)).isLessThanOrEqualTo(SYSTEM.readings()));
        assertThat(graphon(all.get(3))).containsExactly(plainGraphon(), within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSubscriberThatAsksForNothingHoldsNoReadingBack(boolean periodic) {
        var running = Sources.simulation(SYSTEM, 1, 12)
                .watchTermination(Keep.right())
                .viaMat(periodic ? Estimates.everyFrames(175, MODEL) : flow(false), Keep.both())
                .toMat(TestSink.create(KIT.system()), Keep.both())
                .run(KIT.system());

        await(running.first().first());
        List<Estimate> seen = scala.jdk.javaapi.CollectionConverters.asJava(
                running.second().toStrict(scala.concurrent.duration.FiniteDuration.create(2, TimeUnit.MINUTES)));

        // Of twenty-one, only those still on their way when the readings ended: at most one for each stage and fold.
        assertThat(seen).hasSizeLessThanOrEqualTo(11);
        assertThat(graphon(seen.getLast())).containsExactly(plainGraphon(), within(1e-6));
        assertThat(graphon(await(running.first().second().estimate(Question.COUPLING))))
                .containsExactly(plainGraphon(), within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theHandleAnswersMidStreamAndAFailureReachesEveryone(boolean periodic) {
        Pair<Pair<TestPublisher.Probe<Readings>, EstimateHandle>, CompletionStage<Done>> running =
                TestSource.<Readings>create(KIT.system())
                        .viaMat(flow(periodic), Keep.both())
                        .toMat(Sink.ignore(), Keep.both())
                        .run(KIT.system());
        EstimateHandle handle = running.first().second();

        assertThat(await(handle.estimate(Question.COUPLING)).status()).isEqualTo(Status.UNDETERMINED);
        running.first().first().sendError(new IllegalStateException("unplugged"));

        assertThatThrownBy(() -> await(running.second())).hasRootCauseMessage("unplugged");
        assertThatThrownBy(() -> Stream.generate(() -> await(handle.estimate(Question.COUPLING)))
                        .forEach(untilItHasHeard -> {}))
                .hasRootCauseMessage("unplugged");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noReadingsGiveOneUndeterminedEstimateAndCancellingStopsTheSource(boolean periodic) {
        assertThat(await(Source.<Readings>empty().via(flow(periodic)).runWith(Sink.seq(), KIT.system())))
                .extracting(Estimate::status)
                .containsExactly(Status.UNDETERMINED);

        Pair<TestPublisher.Probe<Readings>, TestSubscriber.Probe<Estimate>> ends = TestSource.<Readings>create(
                        KIT.system())
                .via(flow(periodic))
                .toMat(TestSink.create(KIT.system()), Keep.both())
                .run(KIT.system());
        ends.second().cancel();
        ends.first().expectCancellation();
    }

    @Test
    void aSimulationThatStartsAgainIsNotSplicedOn() {
        Estimate last = await(Sources.simulation(SYSTEM, 1, 1200)
                .take(10)
                .concat(Sources.simulation(SYSTEM, 2, 1200))
                .via(flow(false))
                .runWith(Sink.last(), KIT.system()));

        assertThat(last.readings().of(Fate.ACCEPTED)).isEqualTo(12_000);
        assertThat(last.readings().of(Fate.RESTARTED)).isEqualTo(SYSTEM.readings());
    }
}
