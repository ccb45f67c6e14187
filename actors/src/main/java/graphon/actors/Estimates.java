package graphon.actors;

import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.Adapter;
import akka.stream.OverflowStrategy;
import akka.stream.javadsl.Flow;
import akka.stream.javadsl.Source;
import akka.stream.javadsl.SourceQueueWithComplete;
import graphon.numerics.InputException;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.sums.Snapshot;
import graphon.streams.Periodic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * Flows from readings to refining estimates. Each run of one has a monitor of its own, which stops with the stream. It
 * emits a last estimate when the readings complete. A slow subscriber skips estimates, and never slows the readings.
 *
 * <pre>{@code
 * readings.via(Estimates.flow(Model.on(Topology.LINE))).runForeach(this::show, system);
 * }</pre>
 */
public final class Estimates {
    private static final Duration REST = Duration.ofSeconds(1);

    private Estimates() {}

    /** The graphon and force, at most once a second while readings come. */
    public static Flow<Readings, Estimate, EstimateHandle> flow(Model model) {
        return flow(model, Question.COUPLING);
    }

    /** The answer to a question, at most once a second while readings come. */
    public static Flow<Readings, Estimate, EstimateHandle> flow(Model model, Question question) {
        return perRun(system -> {
            Embedded run = new Embedded(system, model, Optional.empty());
            return run.owning(run.ingest()
                    .conflate((older, newer) -> newer)
                    .throttle(1, REST)
                    .mapAsync(1, receipt -> run.estimate(question))
                    .concatLazy(Source.lazyCompletionStage(
                            () -> run.finish().thenCompose(last -> run.solve(last, question)))));
        });
    }

    /** The graphon and force after every so many frames. */
    public static Flow<Readings, Estimate, EstimateHandle> everyFrames(int frames, Model model) {
        return everyFrames(frames, model, Question.COUPLING);
    }

    /**
     * The answer to a question after every so many frames, whatever the batches and the timing: a subscriber that has
     * asked for them gets them all. Each is worked out, so very frequent ones do slow the readings. A frame is one
     * sampling step of the population; with up to 400 particles, each instant at which any is read.
     */
    public static Flow<Readings, Estimate, EstimateHandle> everyFrames(int frames, Model model, Question question) {
        if (frames < 1) {
            throw new InputException("An estimate cannot come more often than every frame.");
        }
        return perRun(system -> {
            // Not materialised beforehand: the buffers between two streams would hold dozens of snapshots.
            CompletableFuture<SourceQueueWithComplete<Snapshot>> queue = new CompletableFuture<>();
            Function<Snapshot, CompletionStage<?>> offer = snapshot -> queue.thenCompose(open -> open.offer(snapshot));
            Embedded run = new Embedded(system, model, Optional.of(new Periodic(frames, offer)));
            return run.owning(run.ingest()
                    .<Snapshot>mapConcat(receipt -> List.of())
                    .concatLazy(Source.lazyCompletionStage(() -> run.finish().thenCompose(offer::apply))
                            .mapConcat(offered -> {
                                queue.join().complete();
                                return List.<Snapshot>of();
                            }))
                    .merge(Source.<Snapshot>queue(1, OverflowStrategy.backpressure())
                            .mapMaterializedValue(queue::complete))
                    .mapAsync(1, snapshot -> run.solve(snapshot, question))
                    .conflate((older, newer) -> newer));
        });
    }

    private static Flow<Readings, Estimate, EstimateHandle> perRun(
            Function<ActorSystem<?>, Flow<Readings, Estimate, EstimateHandle>> flow) {
        return Flow.fromMaterializer((materializer, attributes) -> flow.apply(Adapter.toTyped(materializer.system())))
                .mapMaterializedValue(started -> question -> started.thenCompose(run -> run.estimate(question)));
    }
}
