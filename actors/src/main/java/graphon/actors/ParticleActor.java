package graphon.actors;

import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Layout;
import graphon.protocol.messages.Observe;

/**
 * Owns a cohort of particles: their last states, and their readings until each has its step. It pushes observations
 * only in answer to arrivals, so it can never run ahead of the stream.
 */
public final class ParticleActor {
    private ParticleActor() {}

    /** A cohort of up to {@code capacity} particles. */
    public static Behavior<Observe> create(Layout layout, int capacity) {
        return Behaviors.setup(context -> {
            Cohort cohort = new Cohort(layout, capacity);
            return Behaviors.receiveMessage(observe -> {
                observe.replyTo().tell(cohort.observe(observe.arrivals()));
                return Behaviors.same();
            });
        });
    }
}
