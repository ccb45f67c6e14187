package graphon.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akka.NotUsed;
import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import akka.pattern.StatusReply;
import akka.stream.javadsl.Source;
import akka.stream.testkit.TestSubscriber;
import akka.stream.testkit.javadsl.TestSink;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.estimate.Status;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Round;
import graphon.numerics.intake.Topology;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.simulation.Truth;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.SequentialSums;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.messages.MonitorCommand;
import graphon.protocol.messages.OverloadedException;
import graphon.protocol.messages.ParticleCommand;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.settings.Tuning;
import graphon.streams.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorActorTest {
    private static final ActorTestKit KIT = ActorTestKit.create();
    private static final Model MODEL = Model.on(Topology.LINE);
    private static final Tuning TUNING = Settings.defaults().tuning();

    @AfterAll
    static void shutDown() {
        KIT.shutdownTestKit();
    }

    private static ParticleSystem system(String preset, String overrides) {
        return SystemFile.load(preset, ConfigFactory.parseString(overrides)).system();
    }

    private static Monitor monitor(Behavior<MonitorCommand> behavior) {
        return new Monitor(KIT.spawn(behavior), KIT.system(), TUNING);
    }

    private static <T> T await(CompletionStage<T> stage) {
        return stage.toCompletableFuture().orTimeout(2, TimeUnit.MINUTES).join();
    }

    private static void feed(Monitor monitor, Source<Readings, NotUsed> readings) {
        await(readings.via(monitor.ingest()).run(KIT.system()));
    }

    /** With a tenth of the readings absent, the same ones for any batch size. */
    private static Readings ragged(Readings batch) {
        Readings.Builder kept = new Readings.Builder(batch.size(), 1);
        for (int row = 0; row < batch.size(); row++) {
            if (batch.time()[row] == 0 || Double.hashCode(batch.state()[row]) % 10 != 0) {
                kept.add(batch.time()[row], batch.id()[row], batch.label()[row], batch.state(), row);
            }
        }
        return kept.build();
    }

    @ParameterizedTest
    @CsvSource({
        "sensors, 20, 1500, 1, 1",
        "sensors, 20, 1500, 1, 5000",
        "sensors, 20, 1500, 7, 33",
        "line, 900, 30, 1, 700",
        "line, 900, 30, 250, 16384"
    })
    void anyCohortOrBatchSizeGivesTheSequentialResult(
            String preset, int particles, int steps, int cohortSize, int batchSize) {
        ParticleSystem system = system(preset, "particles = " + particles + ", steps = " + steps);
        SequentialSums sequential = new SequentialSums(MODEL);
        new Simulation(system, 1, 4096).forEachRemaining(batch -> sequential.add(ragged(batch)));
        sequential.flush();
        Question question = Question.at(List.of(new Question.Point(0.2, 10, List.of(0.3))), false);
        Estimate expected = new Estimator(sequential.snapshot()).answer(question);
        Monitor monitor =
                monitor(MonitorActor.create(MODEL, new Tuning(batchSize, cohortSize, 3, 64, TUNING.timeout())));

        feed(monitor, Sources.simulation(system, 1, batchSize).map(MonitorActorTest::ragged));
        await(monitor.flush());
        Estimate found = await(monitor.estimate(question));

        assertThat(found.readings()).isEqualTo(expected.readings());
        Estimate.Findings one = found.findings().orElseThrow();
        Estimate.Findings other = expected.findings().orElseThrow();
        assertThat(one.fit().coupling().graphon().curve().value())
                .containsExactly(other.fit().coupling().graphon().curve().value(), within(1e-9));
        assertThat(one.fields().orElseThrow().points().get(0).drift())
                .containsExactly(other.fields().orElseThrow().points().get(0).drift(), within(1e-9));
    }

    @Test
    void anEstimateMidStreamIsAnsweredAndLaterOnesAreBetter() {
        ParticleSystem system = system("sensors", "particles = 24, steps = 19999");
        Monitor monitor = monitor(MonitorActor.create(MODEL, TUNING));
        assertThat(await(monitor.estimate(Question.COUPLING)).status()).isEqualTo(Status.UNDETERMINED);
        TestSubscriber.Probe<Receipt> receipts = Sources.simulation(system, 1, 2400)
                .via(monitor.ingest())
                .runWith(TestSink.create(KIT.system()), KIT.system());
        List<Estimate> estimates = new ArrayList<>();

        for (int batches : new int[] {10, 190}) {
            receipts.request(batches).expectNextN(batches);
            estimates.add(await(monitor.estimate(Question.COUPLING)));
        }

        assertThat(estimates.get(0).readings().of(Fate.ACCEPTED)).isBetween(24_000L, 60_000L);
        assertThat(estimates.get(1).readings().of(Fate.ACCEPTED)).isEqualTo(480_000);
        Truth truth = new Truth(system);
        assertThat(truth.error(estimates.get(1)).orElseThrow())
                .isLessThan(0.1)
                .isLessThan(truth.error(estimates.get(0)).orElseThrow());
    }

    @Test
    void questionsThatWaitTogetherShareOneSnapshot() {
        TestProbe<MonitorCommand.TakeSnapshot> sums = KIT.createTestProbe();
        TestProbe<StatusReply<Estimate>> answers = KIT.createTestProbe();
        ActorRef<ReducerActor.Command> reducer = KIT.spawn(ReducerActor.create(sums.ref(), TUNING));
        Snapshot empty = new SequentialSums(MODEL).snapshot();
        reducer.tell(new ReducerActor.Answer(Question.COUPLING, answers.ref()));
        MonitorCommand.TakeSnapshot first = sums.receiveMessage();

        IntStream.range(0, 5).forEach(k -> reducer.tell(new ReducerActor.Answer(Question.COUPLING, answers.ref())));
        first.replyTo().tell(StatusReply.success(empty));
        sums.receiveMessage().replyTo().tell(StatusReply.success(empty));

        assertThat(answers.receiveSeveralMessages(6)).allMatch(StatusReply::isSuccess);
    }

    @Test
    void aParticleActorPushesAStepOnceItsEndIsKnown() {
        Intake intake = new Intake(MODEL.withLateness(0), 1);
        Readings readings =
                new Readings(3, 1, new double[] {0, 1, 3}, new long[3], new double[3], new double[] {5, 7, 6});
        assertThat(intake.accept(readings).rounds()).isEmpty();
        Round round = intake.flush().rounds().get(0);
        TestProbe<Observed> stream = KIT.createTestProbe();

        KIT.spawn(ParticleActor.create(new Cohort(round.layout(), 1)))
                .tell(new ParticleCommand.Observe(round.arrivals().get(0), stream.ref()));

        Observed observed = stream.receiveMessage();
        assertThat(Observations.of(observed.ranks(), 1).move).containsExactly(2f);
        assertThat(observed.pending()).isEqualTo(1);
    }

    @Test
    void aParticleActorsFailureReachesEveryCaller() {
        Monitor monitor = monitor(MonitorActor.create(
                MODEL,
                TUNING,
                Checkpoint.empty(MODEL, TUNING.cohortSize()),
                change -> {},
                Optional.empty(),
                (parent, start) -> ParticleActors.spawn(
                        parent,
                        start,
                        cohort -> Behaviors.receiveMessage(observe -> {
                            throw new IllegalStateException("cohort broke");
                        }))));

        assertThatThrownBy(() -> feed(monitor, Sources.simulation(system("sensors", ""), 1, 4096)))
                .hasRootCauseMessage("cohort broke");
        assertThatThrownBy(() -> await(monitor.estimate(Question.COUPLING))).hasRootCauseMessage("cohort broke");
        assertThatThrownBy(() -> await(monitor.flush())).hasRootCauseMessage("cohort broke");
    }

    @Test
    void aFailureInTheStreamReachesTheCaller() {
        Monitor monitor = monitor(MonitorActor.create(MODEL, TUNING));
        Source<Readings, NotUsed> changing =
                Source.from(List.of(new Readings.Builder(0, 1).build(), new Readings.Builder(0, 2).build()));

        assertThatThrownBy(() -> feed(monitor, changing)).hasRootCauseInstanceOf(InputException.class);
        assertThatThrownBy(() -> await(monitor.snapshot())).hasRootCauseInstanceOf(InputException.class);
    }

    @Test
    void aBadQuestionFailsAloneAndTheSumsGoOn() {
        Monitor monitor = monitor(MonitorActor.create(MODEL, TUNING));
        feed(monitor, Sources.simulation(system("sensors", "steps = 100"), 1, 4096));
        Question outside = Question.at(List.of(new Question.Point(99, 1, List.of(0.0))), false);

        assertThatThrownBy(() -> await(monitor.estimate(outside))).hasRootCauseInstanceOf(InputException.class);
        assertThat(await(monitor.estimate(Question.COUPLING)).particles()).isEqualTo(48);
    }

    @Test
    void stuckParticlesRefuseMoreWorkAndStoppingAnswersAllWhoWait() {
        ActorRef<MonitorCommand> actor = KIT.spawn(MonitorActor.create(
                MODEL,
                TUNING,
                Checkpoint.empty(MODEL, TUNING.cohortSize()),
                change -> {},
                Optional.empty(),
                (parent, start) -> ParticleActors.spawn(parent, start, cohort -> Behaviors.ignore())));
        TestProbe<StatusReply<Receipt>> replies = KIT.createTestProbe();
        TestProbe<StatusReply<Estimate>> answer = KIT.createTestProbe();
        Simulation readings = new Simulation(system("sensors", ""), 1, 2000);

        actor.tell(new MonitorCommand.Ingest(readings.next(), replies.ref()));
        actor.tell(new MonitorCommand.Ask(Question.COUPLING, answer.ref()));
        IntStream.range(1, 100).forEach(k -> actor.tell(new MonitorCommand.Ingest(readings.next(), replies.ref())));

        assertThat(replies.receiveMessage().getError()).isInstanceOf(OverloadedException.class);
        KIT.stop(actor);
        assertThat(replies.receiveSeveralMessages(99)).allMatch(StatusReply::isError);
        assertThat(answer.receiveMessage().isError()).isTrue();
    }
}
