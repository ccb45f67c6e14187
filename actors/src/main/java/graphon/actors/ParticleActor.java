package graphon.actors;

import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import graphon.numerics.intake.Cohort;
import graphon.protocol.messages.ParticleCommand;

/**
 * Owns a cohort of particles: their last states, and their readings until each has its step. It pushes observations
 * only in answer to arrivals, so it can never run ahead of the stream.
 */
public final class ParticleActor {
    private ParticleActor() {}

    /** The actor owns the cohort from now on. */
    public static Behavior<ParticleCommand> create(Cohort cohort) {
        return Behaviors.receiveMessage(command -> {
            switch (command) {
                case ParticleCommand.Observe observe -> observe.replyTo().tell(cohort.observe(observe.arrivals()));
                case ParticleCommand.Save save -> save.state().complete(cohort.save());
            }
            return Behaviors.same();
        });
    }
}
