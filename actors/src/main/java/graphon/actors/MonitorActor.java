package graphon.actors;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.DispatcherSelector;
import akka.actor.typed.PostStop;
import akka.actor.typed.Terminated;
import akka.actor.typed.javadsl.AbstractBehavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.Receive;
import akka.pattern.StatusReply;
import akka.stream.BoundedSourceQueue;
import akka.stream.Materializer;
import akka.stream.QueueOfferResult;
import akka.stream.javadsl.Keep;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import graphon.numerics.changes.Change;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.messages.MonitorCommand;
import graphon.protocol.messages.OverloadedException;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.Tuning;
import graphon.streams.KernelSumFlow;
import graphon.streams.Periodic;
import graphon.streams.Request;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Owns one monitored system: its particle actors, its kernel-sum stream and its reducer. After a failure in any of them
 * it answers every request, waiting or new, with the cause.
 */
public final class MonitorActor extends AbstractBehavior<Object> {

    private record Failed(Throwable cause) {}

    private final Tuning tuning;
    private final KernelSumFlow.Particles particles;
    private final Deque<ActorRef<StatusReply<Checkpoint>>> awaitingCheckpoint = new ArrayDeque<>();
    private final ActorRef<ReducerActor.Command> reducer;
    private final BoundedSourceQueue<Request> queue;
    private final Deque<ActorRef<StatusReply<Receipt>>> awaitingReceipt = new ArrayDeque<>();
    private final Deque<ActorRef<StatusReply<Snapshot>>> awaitingSnapshot = new ArrayDeque<>();
    private final akka.stream.UniqueKillSwitch killSwitch;
    private @Nullable Throwable failure;

    /** For {@linkplain Model#live() live} readings, with the tuning under {@code graphon} in the actor system's settings. */
    public static Behavior<MonitorCommand> create(Model model) {
        return Behaviors.setup(context -> live(model, tuningOf(context.getSystem()), Optional.empty()));
    }

    static Tuning tuningOf(ActorSystem<?> system) {
        return Settings.tuning(system.settings().config());
    }

    static Executor folders(ActorSystem<?> system) {
        return system.dispatchers().lookup(DispatcherSelector.fromConfig("graphon.fold-dispatcher"));
    }

    static Behavior<MonitorCommand> live(Model model, Tuning tuning, Optional<Periodic> periodic) {
        Checkpoint start = Checkpoint.empty(model.live(), tuning.cohortSize());
        return create(model.live(), tuning, start, change -> {}, periodic, Placement.HERE);
    }

    static Behavior<MonitorCommand> create(Model model, Tuning tuning) {
        return create(
                model,
                tuning,
                Checkpoint.empty(model, tuning.cohortSize()),
                change -> {},
                Optional.empty(),
                Placement.HERE);
    }

    /** Goes on from a checkpoint. {@code changes} is told of each change of coupling, on the stream's thread. */
    static Behavior<MonitorCommand> create(
            Model model,
            Tuning tuning,
            Checkpoint start,
            Consumer<Change> changes,
            Optional<Periodic> periodic,
            Placement placement) {
        return Behaviors.<Object>setup(
                        context -> new MonitorActor(context, model, tuning, start, changes, periodic, placement))
                .narrow();
    }

    private MonitorActor(
            ActorContext<Object> context,
            Model model,
            Tuning tuning,
            Checkpoint start,
            Consumer<Change> changes,
            Optional<Periodic> periodic,
            Placement placement) {
        super(context);
        this.tuning = tuning;
        ActorRef<Object> self = context.getSelf();
        particles = placement.place(context, ParticleActors.Start.of(start));
        reducer = context.spawn(
                ReducerActor.create(self.narrow(), tuning),
                "reducer",
                DispatcherSelector.fromConfig("graphon.reducer-dispatcher"));

        context.watch(reducer);

        var running = Source.<Request>queue(tuning.mostWaiting())
                .via(KernelSumFlow.create(
                        model,
                        start,
                        tuning.parallelism(),
                        particles,
                        folders(context.getSystem()),
                        new KernelSumFlow.Outlets(Sink.foreach(self::tell), changes, self::tell, periodic)))
                .viaMat(akka.stream.KillSwitches.single(), Keep.both())
                .toMat(Sink.foreach(self::tell), Keep.both())
                .run(Materializer.createMaterializer(context));
        queue = running.first().first();
        killSwitch = running.first().second();
        context.pipeToSelf(
                running.second(), (done, cause) -> new Failed(cause == null ? Failures.stopped("stream") : cause));
    }

    @Override
    public Receive<Object> createReceive() {
        return newReceiveBuilder()
                .onMessage(
                        MonitorCommand.Ingest.class,
                        m -> submit(new Request.Batch(m.readings()), m.replyTo(), awaitingReceipt))
                .onMessage(Receipt.class, receipt -> reply(awaitingReceipt, receipt))
                .onMessage(
                        MonitorCommand.Flush.class,
                        m -> submit(new Request.Flush(m.run()), m.replyTo(), awaitingReceipt))
                .onMessage(
                        MonitorCommand.TakeSnapshot.class,
                        m -> submit(new Request.Barrier(), m.replyTo(), awaitingSnapshot))
                .onMessage(Snapshot.class, snapshot -> reply(awaitingSnapshot, snapshot))
                .onMessage(
                        MonitorCommand.TakeCheckpoint.class,
                        m -> submit(new Request.Save(), m.replyTo(), awaitingCheckpoint))
                .onMessage(Checkpoint.class, checkpoint -> reply(awaitingCheckpoint, checkpoint))
                .onMessage(MonitorCommand.Ask.class, this::onAsk)
                .onMessage(Failed.class, m -> fail(m.cause))
                .onSignal(Terminated.class, signal -> fail(Failures.causeOf(signal)))
                .onSignal(PostStop.class, signal -> fail(Failures.stopped("monitor")))
                .build();
    }

    private <T> Behavior<Object> submit(
            Request request, ActorRef<StatusReply<T>> replyTo, Deque<ActorRef<StatusReply<T>>> awaiting) {
        if (failure != null) {
            replyTo.tell(StatusReply.error(failure));
        } else if (queue.offer(request).equals(QueueOfferResult.dropped())) {
            replyTo.tell(StatusReply.error(new OverloadedException(tuning.mostWaiting())));
        } else {
            // If the stream has just failed, its cause is on the way and will answer this too.
            awaiting.add(replyTo);
        }
        return this;
    }

    private <T> Behavior<Object> reply(Deque<ActorRef<StatusReply<T>>> awaiting, T value) {
        if (failure == null) {
            awaiting.remove().tell(StatusReply.success(value));
        }
        return this;
    }

    private Behavior<Object> onAsk(MonitorCommand.Ask ask) {
        if (failure == null) {
            reducer.tell(new ReducerActor.Answer(ask.question(), ask.replyTo()));
        } else {
            ask.replyTo().tell(StatusReply.error(failure));
        }
        return this;
    }

    private Behavior<Object> fail(Throwable cause) {
        if (failure == null) {
            Throwable first = Failures.unwrap(cause);
            failure = first;
            killSwitch.abort(first);
            particles.release();
            awaitingReceipt.forEach(replyTo -> replyTo.tell(StatusReply.error(first)));
            awaitingSnapshot.forEach(replyTo -> replyTo.tell(StatusReply.error(first)));
            awaitingCheckpoint.forEach(replyTo -> replyTo.tell(StatusReply.error(first)));
        }
        return this;
    }
}
