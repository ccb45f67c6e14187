package graphon.actors;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.PostStop;
import akka.actor.typed.javadsl.AbstractBehavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.Receive;
import akka.pattern.StatusReply;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.messages.MonitorCommand;
import graphon.protocol.messages.OverloadedException;
import graphon.protocol.settings.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions from snapshots, on a thread of its own, so ingestion goes on meanwhile. Questions that arrive during
 * a solve share the next snapshot and the next solve. Each is answered from a snapshot taken after it was asked.
 */
final class ReducerActor extends AbstractBehavior<ReducerActor.Command> {
    sealed interface Command {}

    record Answer(Question question, ActorRef<StatusReply<Estimate>> replyTo) implements Command {}

    private record Begin() implements Command {}

    private record Solve(
            @Nullable Snapshot snapshot, @Nullable Throwable failure) implements Command {}

    private final ActorRef<MonitorCommand.TakeSnapshot> sums;
    private final Tuning tuning;
    private final List<Answer> waiting = new ArrayList<>();
    private List<Answer> current = List.of();

    static Behavior<Command> create(ActorRef<MonitorCommand.TakeSnapshot> sums, Tuning tuning) {
        return Behaviors.setup(context -> new ReducerActor(context, sums, tuning));
    }

    private ReducerActor(ActorContext<Command> context, ActorRef<MonitorCommand.TakeSnapshot> sums, Tuning tuning) {
        super(context);
        this.sums = sums;
        this.tuning = tuning;
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Answer.class, this::onAnswer)
                .onMessage(Begin.class, begin -> onBegin())
                .onMessage(Solve.class, this::onSolve)
                .onSignal(PostStop.class, signal -> onStop())
                .build();
    }

    private Behavior<Command> onAnswer(Answer request) {
        if (waiting.size() == tuning.mostWaiting()) {
            request.replyTo.tell(StatusReply.error(new OverloadedException(tuning.mostWaiting())));
            return this;
        }
        waiting.add(request);
        beginSoon();
        return this;
    }

    /** Through the mailbox, behind the questions that are already in it. */
    private void beginSoon() {
        getContext().getSelf().tell(new Begin());
    }

    private Behavior<Command> onBegin() {
        if (current.isEmpty() && !waiting.isEmpty()) {
            current = List.copyOf(waiting);
            waiting.clear();
            getContext()
                    .askWithStatus(
                            Snapshot.class, sums, tuning.timeout(), MonitorCommand.TakeSnapshot::new, Solve::new);
        }
        return this;
    }

    private Behavior<Command> onSolve(Solve solve) {
        Estimator estimator = solve.snapshot == null ? null : new Estimator(solve.snapshot);
        for (Answer request : current) {
            request.replyTo.tell(
                    estimator == null
                            ? StatusReply.error(Objects.requireNonNull(solve.failure))
                            : answer(estimator, request.question));
        }
        current = List.of();
        beginSoon();
        return this;
    }

    private Behavior<Command> onStop() {
        Stream.concat(current.stream(), waiting.stream())
                .forEach(request -> request.replyTo.tell(StatusReply.error(Failures.stopped("reducer"))));
        return this;
    }

    /** A question that cannot be answered spoils neither the sums nor the other questions. */
    private static StatusReply<Estimate> answer(Estimator estimator, Question question) {
        try {
            return StatusReply.success(estimator.answer(question));
        } catch (RuntimeException e) {
            return StatusReply.error(e);
        }
    }
}
