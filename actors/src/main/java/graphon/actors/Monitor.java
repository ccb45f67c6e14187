package graphon.actors;

import akka.NotUsed;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.AskPattern;
import akka.pattern.StatusReply;
import akka.stream.javadsl.Flow;
import graphon.numerics.changes.Change;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.messages.MonitorCommand;
import graphon.protocol.settings.Tuning;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** A {@link MonitorActor} as futures and a flow. */
public final class Monitor {
    /** Enough to keep every stage busy while a frame of many batches is gathered. */
    private static final int BATCHES_IN_FLIGHT = 8;

    private static final AtomicLong STARTED = new AtomicLong();

    private final ActorRef<MonitorCommand> actor;
    private final ActorSystem<?> system;
    private final Tuning tuning;

    /** For an actor that was spawned from {@link MonitorActor#create(Model)}. */
    public Monitor(ActorRef<MonitorCommand> actor, ActorSystem<?> system) {
        this(actor, system, MonitorActor.tuningOf(system));
    }

    Monitor(ActorRef<MonitorCommand> actor, ActorSystem<?> system, Tuning tuning) {
        this.actor = actor;
        this.system = system;
        this.tuning = tuning;
    }

    /** Starts a monitor at the top of an actor system. {@code changes} is told of each change of coupling. */
    public static Monitor start(
            ActorSystem<?> system, Model model, Tuning tuning, Optional<Checkpoint> from, Consumer<Change> changes) {
        return start(system, model, tuning, from, changes, Placement.HERE);
    }

    /** The same, with its particles wherever a placement puts them. */
    public static Monitor start(
            ActorSystem<?> system,
            Model model,
            Tuning tuning,
            Optional<Checkpoint> from,
            Consumer<Change> changes,
            Placement placement) {
        Checkpoint start = from.orElseGet(() -> Checkpoint.empty(model, tuning.cohortSize()));
        return spawn(system, tuning, MonitorActor.create(model, tuning, start, changes, Optional.empty(), placement));
    }

    static Monitor spawn(ActorSystem<?> system, Tuning tuning, Behavior<MonitorCommand> behavior) {
        String name = "monitor-" + STARTED.incrementAndGet();
        return new Monitor(system.systemActorOf(behavior, name, akka.actor.typed.Props.empty()), system, tuning);
    }

    /** Sends batches with backpressure, and emits a receipt for each. */
    public Flow<Readings, Receipt, NotUsed> ingest() {
        return Flow.of(Readings.class).mapAsync(Math.clamp(tuning.mostWaiting() / 2, 1, BATCHES_IN_FLIGHT), this::add);
    }

    /** Closes the open frames: the run has ended. */
    public CompletionStage<Receipt> flush() {
        return flush(OptionalLong.empty());
    }

    public CompletionStage<Receipt> flush(OptionalLong run) {
        return ask(replyTo -> new MonitorCommand.Flush(run, replyTo));
    }

    /** Completes when there is room for more. */
    public CompletionStage<Receipt> add(Readings batch) {
        return ask(replyTo -> new MonitorCommand.Ingest(batch, replyTo));
    }

    /** Lets go of the sums, and fails every request that still waits. */
    public void stop() {
        akka.actor.typed.javadsl.Adapter.toClassic(system).stop(akka.actor.typed.javadsl.Adapter.toClassic(actor));
    }

    public CompletionStage<Checkpoint> checkpoint() {
        return ask(MonitorCommand.TakeCheckpoint::new);
    }

    public CompletionStage<Snapshot> snapshot() {
        return ask(MonitorCommand.TakeSnapshot::new);
    }

    /** From the closed frames of every batch sent before. */
    public CompletionStage<Estimate> estimate(Question question) {
        return ask(replyTo -> new MonitorCommand.Ask(question, replyTo));
    }

    private <T> CompletionStage<T> ask(Function<ActorRef<StatusReply<T>>, MonitorCommand> request) {
        return AskPattern.askWithStatus(actor, request::apply, tuning.timeout(), system.scheduler());
    }
}
