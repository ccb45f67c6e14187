package graphon.service;

import graphon.protocol.output.Answer;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The latest solve of one question about one system. Unless someone insists, solving takes at most a fifth of the time. */
final class Solves {
    private static final int REST_IN_SOLVES = 4;
    private static final long LEAST_REST = Duration.ofMillis(500).toNanos();
    private static final long LEAST_LIFE = Duration.ofSeconds(5).toNanos();

    private final Supplier<CompletionStage<Answer>> solver;
    private final LongSupplier nanos;
    private @Nullable CompletableFuture<Solved> newest;
    private @Nullable Solved done;
    private long newestVersion;
    private long doneVersion = -1;
    private long finished;
    private long rest;

    Solves(Supplier<CompletionStage<Answer>> solver, LongSupplier nanos) {
        this.solver = solver;
        this.nanos = nanos;
    }

    /** Of at least this version of the system. */
    synchronized CompletableFuture<Solved> exact(long version) {
        if (newest == null || newestVersion < version || newest.isCompletedExceptionally()) {
            long begun = nanos.getAsLong();
            newest = solver.get()
                    .thenApply(answer -> finish(new Solved(answer), version, begun))
                    .toCompletableFuture();
            newestVersion = version;
        }
        return newest;
    }

    /** The solve that is under way or was last done, unless the rest after that is over. */
    synchronized CompletableFuture<Solved> paced(long version) {
        boolean busy = newest != null
                && !newest.isCompletedExceptionally()
                && (!newest.isDone() || nanos.getAsLong() - finished < rest);
        return busy ? Objects.requireNonNull(newest) : exact(version);
    }

    /** The last that was done, if it is no older than asking steadily would leave it. */
    synchronized Optional<Solved> recent() {
        return last().filter(solved -> nanos.getAsLong() - finished < Math.max(LEAST_LIFE, 2 * rest));
    }

    synchronized Optional<Solved> last() {
        return Optional.ofNullable(done);
    }

    private synchronized Solved finish(Solved solved, long version, long begun) {
        if (version > doneVersion) {
            done = solved;
            doneVersion = version;
            finished = nanos.getAsLong();
            rest = Math.max(LEAST_REST, REST_IN_SOLVES * (finished - begun));
        }
        return solved;
    }
}
