package graphon.actors;

import akka.NotUsed;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.DispatcherSelector;
import akka.stream.javadsl.Flow;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.settings.Tuning;
import graphon.streams.Periodic;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The monitor behind one run of an {@link Estimates} flow. */
final class Embedded implements EstimateHandle {
    private final Monitor monitor;
    private final Executor solvers;

    /** A monitor that has been stopped answers nothing, so it is stopped only after these. */
    private CompletableFuture<?> asked = CompletableFuture.completedFuture(null);

    private @Nullable CompletionStage<Snapshot> last;

    Embedded(ActorSystem<?> system, Model model, Optional<Periodic> periodic) {
        Tuning tuning = MonitorActor.tuningOf(system);
        monitor = Monitor.spawn(system, tuning, MonitorActor.live(model, tuning, periodic));
        solvers = system.dispatchers().lookup(DispatcherSelector.blocking());
    }

    Flow<Readings, Receipt, NotUsed> ingest() {
        return monitor.ingest();
    }

    /** The same flow, whose end stops the monitor. */
    Flow<Readings, Estimate, EstimateHandle> owning(Flow<Readings, Estimate, NotUsed> flow) {
        return flow.watchTermination((none, ended) -> {
            var _ = ended.whenComplete((done, failure) -> stop(failure));
            return this;
        });
    }

    @Override
    public synchronized CompletionStage<Estimate> estimate(Question question) {
        return last == null ? noted(monitor.estimate(question)) : last.thenCompose(all -> solve(all, question));
    }

    /** Closes the open frames, and keeps the sums for later questions. */
    synchronized CompletionStage<Snapshot> finish() {
        last = last == null ? noted(monitor.flush().thenCompose(receipt -> monitor.snapshot())) : last;
        return last;
    }

    CompletionStage<Estimate> solve(Snapshot snapshot, Question question) {
        return CompletableFuture.supplyAsync(() -> new Estimator(snapshot).answer(question), solvers);
    }

    private <T> CompletionStage<T> noted(CompletionStage<T> answer) {
        asked = CompletableFuture.allOf(
                asked, answer.handle((value, failure) -> true).toCompletableFuture());
        return answer;
    }

    private synchronized void stop(@Nullable Throwable failure) {
        if (last == null) {
            last = CompletableFuture.failedFuture(failure == null ? Failures.stopped("stream") : failure);
        }
        var _ = asked.thenRun(monitor::stop);
    }
}
