package graphon.protocol.messages;

import akka.actor.typed.ActorRef;
import akka.pattern.StatusReply;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.Snapshot;
import java.util.OptionalLong;

/** What can be asked of the actor that owns one monitored system. Every request is answered, if only with a failure. */
public sealed interface MonitorCommand {
    /** Takes a batch. The reply comes when there is room for more. */
    record Ingest(Readings readings, ActorRef<StatusReply<Receipt>> replyTo) implements MonitorCommand {}

    /** Closes the open frames of one run, or of all: it has ended. */
    record Flush(OptionalLong run, ActorRef<StatusReply<Receipt>> replyTo) implements MonitorCommand {}

    /** The sums of every closed frame, and counts that cover every batch sent before. */
    record TakeSnapshot(ActorRef<StatusReply<Snapshot>> replyTo) implements MonitorCommand {}

    /** The whole state, after every batch sent before. */
    record TakeCheckpoint(ActorRef<StatusReply<Checkpoint>> replyTo) implements MonitorCommand {}

    /** An estimate from such a snapshot. Ingestion goes on meanwhile. */
    record Ask(Question question, ActorRef<StatusReply<Estimate>> replyTo) implements MonitorCommand {}
}
