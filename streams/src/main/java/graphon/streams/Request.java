package graphon.streams;

import graphon.numerics.intake.Readings;
import java.util.OptionalLong;

/** What goes into the {@link KernelSumFlow}. */
public sealed interface Request {
    record Batch(Readings readings) implements Request {}

    /** Closes the open frames of one run, or of all. */
    record Flush(OptionalLong run) implements Request {}

    /** Passes through like a barrier, and gathers every stage's state into a checkpoint. */
    record Save() implements Request {}

    /** Passes through the cohorts behind all that came before it, and comes out as a snapshot. */
    record Barrier() implements Request {}
}
