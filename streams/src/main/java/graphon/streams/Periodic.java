package graphon.streams;

import graphon.numerics.sums.Snapshot;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Takes a snapshot after every so many frames. The stream waits until it has. */
public record Periodic(int frames, Function<Snapshot, CompletionStage<?>> taker) {}
