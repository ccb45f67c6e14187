package graphon.protocol.messages;

import akka.actor.typed.ActorRef;
import graphon.numerics.intake.Arrivals;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Observed;
import java.util.concurrent.CompletableFuture;

/** What a particle actor is told. */
public sealed interface ParticleCommand {
    /** Its share of a batch. It pushes the observations that become final to {@code replyTo}. */
    record Observe(Arrivals arrivals, ActorRef<Observed> replyTo) implements ParticleCommand {}

    record Save(CompletableFuture<Cohort.Saved> state) implements ParticleCommand {}
}
