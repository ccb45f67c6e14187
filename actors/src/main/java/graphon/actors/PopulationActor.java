package graphon.actors;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.Terminated;
import akka.actor.typed.javadsl.AbstractBehavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.Receive;
import graphon.numerics.intake.Arrivals;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Round;
import graphon.protocol.messages.ParticleCommand;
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

    record Save(CompletableFuture<List<List<Cohort.Saved>>> byLane) implements Command {}

    private record Answer(Observed observed) implements Command {}

    private record Gathering(int expected, List<Observed> answers, CompletableFuture<List<Observed>> done) {}

    /** A particle actor, which answers its rounds in the order they were sent. */
    private record Child(ActorRef<ParticleCommand> actor, Deque<Gathering> awaited) {}

    private final Function<Cohort, Behavior<ParticleCommand>> particles;
    private final int cohortSize;
    private final ActorRef<Observed> replyTo;
    private final List<List<Child>> lanes = new ArrayList<>();

    static Behavior<Command> create(ParticleActors.Start start, Function<Cohort, Behavior<ParticleCommand>> particles) {
        return Behaviors.setup(context -> new PopulationActor(context, start, particles));
    }

    private PopulationActor(
            ActorContext<Command> context,
            ParticleActors.Start start,
            Function<Cohort, Behavior<ParticleCommand>> particles) {
        super(context);
        this.particles = particles;
        cohortSize = start.cohortSize();
        replyTo = context.messageAdapter(Observed.class, Answer::new);
        for (List<Cohort.Saved> cohorts : start.cohorts()) {
            lanes.add(new ArrayList<>());
            cohorts.forEach(saved ->
                    spawn(lanes.size() - 1, Cohort.restored(start.layout().orElseThrow(), cohortSize, saved)));
        }
    }

    private void spawn(int lane, Cohort cohort) {
        ActorRef<ParticleCommand> actor = getContext()
                .spawn(
                        particles.apply(cohort),
                        "cohort-" + lane + "-" + lanes.get(lane).size());
        getContext().watch(actor);
        lanes.get(lane).add(new Child(actor, new ArrayDeque<>(2)));
    }

    private Behavior<Command> onSave(Save save) {
        List<List<CompletableFuture<Cohort.Saved>>> asked = lanes.stream()
                .map(children -> children.stream()
                        .map(child -> {
                            CompletableFuture<Cohort.Saved> state = new CompletableFuture<>();
                            child.actor.tell(new ParticleCommand.Save(state));
                            return state;
                        })
                        .toList())
                .toList();
        var unused = CompletableFuture.allOf(
                        asked.stream().flatMap(List::stream).toArray(CompletableFuture<?>[]::new))
                .thenRun(() -> save.byLane.complete(asked.stream()
                        .map(states ->
                                states.stream().map(CompletableFuture::join).toList())
                        .toList()));
        return this;
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Answer.class, this::onAnswer)
                .onMessage(Distribute.class, this::onDistribute)
                .onMessage(Save.class, this::onSave)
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
                spawn(lane, new Cohort(message.round.layout(), cohortSize));
            }
            Child child = children.get(share.cohort());
            child.awaited.add(gathering);
            child.actor.tell(new ParticleCommand.Observe(share, replyTo));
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
