package graphon.actors;

import akka.actor.typed.javadsl.ActorContext;
import graphon.streams.KernelSumFlow;

/** Decides where a monitor's particles live. */
public interface Placement {
    Placement HERE = ParticleActors::spawn;

    /** It is called once, as the monitor starts. */
    KernelSumFlow.Particles place(ActorContext<?> monitor, ParticleActors.Start start);
}
