package graphon.actors;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.Terminated;
import akka.actor.typed.javadsl.AbstractBehavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.Receive;
import graphon.numerics.intake.Arrivals;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Round;
import graphon.protocol.messages.Observe;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The parent of a system's particle actors: starts one when its first particle turns up, hands out each round and
 * gathers the answers. If one fails, its particles' states are lost, so the population fails with the same cause.
 */
final class PopulationActor extends AbstractBehavior<PopulationActor.Command> {
    sealed interface Command {}

    record Distribute(Round round, CompletableFuture<List<Observed>> answers) implements Command {}

    private record Answer(Observed observed) implements Command {}

    private record Gathering(int expected, List<Observed> answers, CompletableFuture<List<Observed>> done) {}

    /** A particle actor, which answers its rounds in the order they were sent. */
    private record Child(ActorRef<Observe> actor, Deque<Gathering> awaited) {}

    private final Function<Layout, Behavior<Observe>> particles;
    private final ActorRef<Observed> replyTo;
    private final List<List<Child>> lanes = new ArrayList<>();

    static Behavior<Command> create(Function<Layout, Behavior<Observe>> particles) {
        return Behaviors.setup(context -> new PopulationActor(context, particles));
    }

    private PopulationActor(ActorContext<Command> context, Function<Layout, Behavior<Observe>> particles) {
        super(context);
        this.particles = particles;
        replyTo = context.messageAdapter(Observed.class, Answer::new);
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Answer.class, this::onAnswer)
                .onMessage(Distribute.class, this::onDistribute)
                .onSignal(Terminated.class, signal -> {
                    throw Failures.causeOf(signal);
                })
                .build();
    }

    private Behavior<Command> onDistribute(Distribute message) {
        List<Arrivals> shares = message.round.arrivals();
        Gathering gathering = new Gathering(shares.size(), new ArrayList<>(shares.size()), message.answers);
        int lane = message.round.lane();
        while (lanes.size() <= lane) {
            lanes.add(new ArrayList<>());
        }
        List<Child> children = lanes.get(lane);
        for (Arrivals share : shares) {
            while (children.size() <= share.cohort()) {
                ActorRef<Observe> actor = getContext()
                        .spawn(particles.apply(message.round.layout()), "cohort-" + lane + "-" + children.size());
                getContext().watch(actor);
                children.add(new Child(actor, new ArrayDeque<>(2)));
            }
            Child child = children.get(share.cohort());
            child.awaited.add(gathering);
            child.actor.tell(new Observe(share, replyTo));
        }
        return completeIfWhole(gathering);
    }

    private Behavior<Command> onAnswer(Answer message) {
        Gathering gathering = lanes.get(message.observed.lane())
                .get(message.observed.cohort())
                .awaited
                .remove();
        gathering.answers.add(message.observed);
        return completeIfWhole(gathering);
    }

    private Behavior<Command> completeIfWhole(Gathering gathering) {
        if (gathering.answers.size() == gathering.expected) {
            gathering.done.complete(gathering.answers);
        }
        return this;
    }
}
