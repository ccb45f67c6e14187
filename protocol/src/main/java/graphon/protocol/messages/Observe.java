package graphon.protocol.messages;

import akka.actor.typed.ActorRef;
import graphon.numerics.intake.Arrivals;
import graphon.numerics.intake.Observed;

/** Gives a particle actor its share of a batch. It pushes the observations that become final to {@code replyTo}. */
public record Observe(Arrivals arrivals, ActorRef<Observed> replyTo) {}
