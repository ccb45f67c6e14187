package graphon.streams;

import graphon.numerics.intake.Readings;

/** What goes into the {@link KernelSumFlow}. */
public sealed interface Request {
    record Batch(Readings readings) implements Request {}

    /** Closes the open frames. */
    record Flush() implements Request {}

    /** Passes through the cohorts behind all that came before it, and comes out as a snapshot. */
    record Barrier() implements Request {}
}
