package graphon.actors;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import graphon.numerics.frames.Backlog;
import graphon.numerics.frames.LocalBacklog;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Round;
import graphon.numerics.sums.Checkpoint;
import graphon.protocol.messages.ParticleCommand;
import graphon.streams.KernelSumFlow;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** A system's particle actors in this process, as the stream sees them. */
public final class ParticleActors implements KernelSumFlow.Particles {
    private final ActorRef<PopulationActor.Command> population;

    private final Executor folders;

    private ParticleActors(ActorRef<PopulationActor.Command> population, Executor folders) {
        this.population = population;
        this.folders = folders;
    }

    /** The cohorts to begin with, by lane. There are none without a layout. */
    public record Start(int cohortSize, Optional<Layout> layout, List<List<Cohort.Saved>> cohorts) {
        public static Start of(Checkpoint checkpoint) {
            return new Start(
                    checkpoint.intake().cohortSize(), checkpoint.intake().layout(), checkpoint.cohorts());
        }
    }

    /** Starts them under a child of an actor, which watches that child. */
    public static ParticleActors spawn(ActorContext<?> parent, Start start) {
        return spawn(parent, start, ParticleActor::create);
    }

    static ParticleActors spawn(
            ActorContext<?> parent, Start start, Function<Cohort, Behavior<ParticleCommand>> particles) {
        ActorRef<PopulationActor.Command> population =
                parent.spawn(PopulationActor.create(start, particles), "population");
        parent.watch(population);
        return new ParticleActors(population, MonitorActor.folders(parent.getSystem()));
    }

    @Override
    public Backlog.Maker backlogs() {
        return LocalBacklog.helpedBy(folders);
    }

    @Override
    public CompletionStage<List<Observed>> observe(Round round) {
        CompletableFuture<List<Observed>> answers = new CompletableFuture<>();
        population.tell(new PopulationActor.Distribute(round, answers));
        return answers;
    }

    @Override
    public CompletionStage<List<List<Cohort.Saved>>> save() {
        CompletableFuture<List<List<Cohort.Saved>>> byLane = new CompletableFuture<>();
        population.tell(new PopulationActor.Save(byLane));
        return byLane;
    }
}
