package graphon.streams;

import static org.assertj.core.api.Assertions.assertThat;

import akka.NotUsed;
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
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Round;
import graphon.numerics.intake.Topology;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.settings.Tuning;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class KernelSumFlowTest {
    private static final ActorTestKit KIT = ActorTestKit.create();
    private static final Tuning TUNING = Settings.defaults().tuning();
    private static final Model MODEL = Model.on(Topology.LINE);
    private static final ParticleSystem SYSTEM = SystemFile.load(
                    "sensors", ConfigFactory.parseString("particles = 16, steps = 9999"))
            .system();
    private static final int BATCH = 1600;

    private final AtomicInteger rounds = new AtomicInteger();
    private Cohort cohort;

    @AfterAll
    static void shutDown() {
        KIT.shutdownTestKit();
    }

    private CompletionStage<List<Observed>> observe(Round round) {
        cohort = cohort == null ? new Cohort(round.layout(), TUNING.cohortSize()) : cohort;
        rounds.incrementAndGet();
        return CompletableFuture.completedFuture(
                round.arrivals().stream().map(cohort::observe).toList());
    }

    private Flow<Request, Snapshot, NotUsed> flow(
            Function<Round, CompletionStage<List<Observed>>> particles, Executor folders) {
        return flow(particles, folders, Sink.ignore());
    }

    private Flow<Request, Snapshot, NotUsed> flow(
            Function<Round, CompletionStage<List<Observed>>> cohorts, Executor folders, Sink<Receipt, ?> receipts) {
        KernelSumFlow.Particles particles = new KernelSumFlow.Particles() {
            @Override
            public CompletionStage<List<Observed>> observe(Round round) {
                return cohorts.apply(round);
            }

            @Override
            public CompletionStage<List<List<Cohort.Saved>>> save() {
                return CompletableFuture.completedFuture(List.of(List.of(cohort.save())));
            }
        };
        return KernelSumFlow.create(
                MODEL,
                Checkpoint.empty(MODEL, TUNING.cohortSize()),
                2,
                particles,
                folders,
                new KernelSumFlow.Outlets(receipts, change -> {}, checkpoint -> {}, Optional.empty()));
    }

    private static Source<Request, NotUsed> batches() {
        return Sources.simulation(SYSTEM, 1, BATCH).map(Request.Batch::new);
    }

    private static Source<Request, NotUsed> end() {
        return Source.from(List.of(new Request.Flush(OptionalLong.empty()), new Request.Barrier()));
    }

    @Test
    void aSlowConsumerHoldsTheParticlesBackAndNothingIsDropped() {
        TestSubscriber.Probe<Snapshot> consumer = batches()
                .mapConcat(batch -> List.of(batch, new Request.Barrier()))
                .concat(end())
                .via(flow(this::observe, Runnable::run))
                .runWith(TestSink.create(KIT.system()), KIT.system());

        for (int taken = 1; taken <= 100; taken++) {
            assertThat(consumer.requestNext().counts().of(Fate.ACCEPTED)).isEqualTo((long) taken * BATCH);
            assertThat(rounds.get()).isLessThan(taken + 10);
        }

        assertThat(consumer.requestNext().history().orElseThrow().totals().count())
                .isEqualTo(16 * 9999);
        consumer.request(1).expectComplete();
    }

    @Test
    void aSlowFoldHoldsTheParticlesBack() throws InterruptedException {
        java.util.concurrent.BlockingQueue<Runnable> folds = new java.util.concurrent.LinkedBlockingQueue<>();
        CompletableFuture<Snapshot> result = batches()
                .concat(end())
                .via(flow(this::observe, folds::add))
                .runWith(Sink.head(), KIT.system())
                .toCompletableFuture();
        CompletionStage<Snapshot> ended = result.whenComplete((snapshot, failure) -> folds.add(() -> {}));

        for (int folded = 0; !result.isDone(); folded++) {
            Runnable fold = folds.take();
            // No block here is longer than five batches, and the first ones are shorter than one.
            assertThat(rounds.get()).isLessThan(16 + (folded < 20 ? folded : 5 * folded));
            fold.run();
        }

        assertThat(ended.toCompletableFuture()
                        .join()
                        .history()
                        .orElseThrow()
                        .totals()
                        .count())
                .isEqualTo(16 * 9999);
    }

    @Test
    void everyBatchGetsAReceiptInOrder() {
        Pair<TestSubscriber.Probe<Receipt>, Sink<Receipt, NotUsed>> receipts =
                TestSink.<Receipt>create(KIT.system()).preMaterialize(KIT.system());

        batches()
                .take(3)
                .via(flow(this::observe, Runnable::run, receipts.second()))
                .to(Sink.ignore())
                .run(KIT.system());

        for (long batch = 1; batch <= 3; batch++) {
            assertThat(receipts.first().requestNext().total().of(Fate.ACCEPTED)).isEqualTo(batch * BATCH);
        }
    }

    @Test
    void aFailureUpstreamReachesTheConsumer() {
        Pair<TestPublisher.Probe<Request>, TestSubscriber.Probe<Snapshot>> ends = TestSource.<Request>create(
                        KIT.system())
                .via(flow(this::observe, Runnable::run))
                .toMat(TestSink.create(KIT.system()), Keep.both())
                .run(KIT.system());
        ends.second().request(2);
        ends.first().sendNext(new Request.Barrier());
        assertThat(ends.second().expectNext().history()).isEmpty();

        ends.first().sendError(new IOException("cable cut"));

        assertThat(ends.second().expectError()).hasMessage("cable cut");
    }

    @Test
    void aFailureOfTheParticlesOrTheFoldReachesTheConsumer() {
        Executor broken = task -> {
            throw new IllegalStateException("broken");
        };
        for (Flow<Request, Snapshot, NotUsed> flow : List.of(
                flow(round -> CompletableFuture.failedFuture(new IllegalStateException("broken")), Runnable::run),
                flow(this::observe, broken))) {
            TestSubscriber.Probe<Snapshot> consumer =
                    batches().via(flow).runWith(TestSink.create(KIT.system()), KIT.system());

            assertThat(consumer.request(1).expectError()).hasMessageContaining("broken");
        }
    }
}
