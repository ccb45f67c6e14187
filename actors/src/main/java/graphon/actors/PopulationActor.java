package graphon.actors;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.ExtensibleBehavior;
import akka.actor.typed.Signal;
import akka.actor.typed.Terminated;
import akka.actor.typed.TypedActorContext;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import graphon.numerics.intake.Arrivals;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Round;
import graphon.protocol.messages.ParticleCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The parent of a system's particle actors: starts one when its first particle turns up, hands out each round and
 * gathers the answers. If one fails, its particles' states are lost, so the population fails with the same cause.
 */
final class PopulationActor extends ExtensibleBehavior<Object> {
    sealed interface Command {}

    record Distribute(Round round, CompletableFuture<List<Observed>> answers) implements Command {}

    record Save(CompletableFuture<List<List<Cohort.Saved>>> byLane) implements Command {}

    private final ActorContext<Object> context;

    private final Function<Cohort, Behavior<ParticleCommand>> particles;
    private final int cohortSize;
    private final ActorRef<Observed> replyTo;
    private final List<List<ActorRef<ParticleCommand>>> lanes = new ArrayList<>();

    /** The oldest first. A particle actor answers its rounds in the order they were sent. */
    private final List<Gathering> awaited = new ArrayList<>();

    static Behavior<Command> create(ParticleActors.Start start, Function<Cohort, Behavior<ParticleCommand>> particles) {
        return Behaviors.<Object>setup(context -> new PopulationActor(context, start, particles))
                .narrow();
    }

    private PopulationActor(
            ActorContext<Object> context,
            ParticleActors.Start start,
            Function<Cohort, Behavior<ParticleCommand>> particles) {
        this.context = context;
        this.particles = particles;
        cohortSize = start.cohortSize();
        replyTo = context.getSelf().narrow();
        for (List<Cohort.Saved> cohorts : start.cohorts()) {
            lanes.add(new ArrayList<>());
            cohorts.forEach(saved ->
                    spawn(lanes.size() - 1, Cohort.restored(start.layout().orElseThrow(), cohortSize, saved)));
        }
    }

    private void spawn(int lane, Cohort cohort) {
        ActorRef<ParticleCommand> actor = context.spawn(
                particles.apply(cohort),
                "cohort-" + lane + "-" + lanes.get(lane).size());
        context.watch(actor);
        lanes.get(lane).add(actor);
    }

    private void onSave(Save save) {
        List<List<CompletableFuture<Cohort.Saved>>> asked = lanes.stream()
                .map(children -> children.stream()
                        .map(child -> {
                            CompletableFuture<Cohort.Saved> state = new CompletableFuture<>();
                            child.tell(new ParticleCommand.Save(state));
                            return state;
                        })
                        .toList())
                .toList();
        var _ = CompletableFuture.allOf(asked.stream().flatMap(List::stream).toArray(CompletableFuture<?>[]::new))
                .thenRun(() -> save.byLane.complete(asked.stream()
                        .map(states ->
                                states.stream().map(CompletableFuture::join).toList())
                        .toList()));
    }

    @Override
    public Behavior<Object> receive(TypedActorContext<Object> unused, Object message) {
        switch (message) {
            case Observed answer -> onAnswer(answer);
            case Distribute round -> onDistribute(round);
            default -> onSave((Save) message);
        }
        return Behaviors.same();
    }

    @Override
    public Behavior<Object> receiveSignal(TypedActorContext<Object> unused, Signal signal) {
        if (signal instanceof Terminated ended) {
            throw Failures.causeOf(ended);
        }
        return Behaviors.unhandled();
    }

    private void onDistribute(Distribute message) {
        int lane = message.round.lane();
        while (lanes.size() <= lane) {
            lanes.add(new ArrayList<>());
        }
        List<ActorRef<ParticleCommand>> children = lanes.get(lane);
        for (Arrivals share : message.round.arrivals()) {
            while (children.size() <= share.cohort()) {
                spawn(lane, new Cohort(message.round.layout(), cohortSize));
            }
            children.get(share.cohort()).tell(new ParticleCommand.Observe(share, replyTo));
        }
        Gathering gathering = new Gathering(message.round, message.answers);
        if (!gathering.completes()) {
            awaited.add(gathering);
        }
    }

    private void onAnswer(Observed answer) {
        int round = 0;
        while (!awaited.get(round).takes(answer)) {
            round++;
        }
        if (awaited.get(round).completes()) {
            awaited.remove(round);
        }
    }
}
