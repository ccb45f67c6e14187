package graphon.service;

import graphon.actors.Failures;
import graphon.actors.Monitor;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.Checkpoint;
import graphon.protocol.messages.OverloadedException;
import graphon.protocol.saved.Entry;
import graphon.store.Store;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts a system's batches and flushes into the store and then, in the same order, into its monitor. So the sums are
 * always those that the store would give again. Checkpoints keep that replay short.
 */
final class Journal {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    /** Replaying an entry costs about as much as this many of its readings. */
    private static final int ENTRY_COST = 100;

    /** A restart replays what came during a rest and the checkpoints on both sides, about as fast as it came. */
    private static final long REST = Duration.ofSeconds(1).toNanos();

    /** Gathering a spread system is slow, and must not take most of the time. */
    private static final int REST_PER_GATHERING = 4;

    /** Room in the monitor's queue for a snapshot and a checkpoint. */
    private static final int SPARE = 2;

    private final String name;
    private final Store store;
    private final Monitor monitor;
    private final Registry.Context context;
    private final int mostWaiting;
    private final Semaphore room;
    private CompletableFuture<Void> checkpointing = CompletableFuture.completedFuture(null);
    private long last;
    private long toReplay;
    private long restUntil;

    Journal(String name, Store store, Monitor monitor, long last, int mostWaiting, Registry.Context context) {
        this.name = name;
        this.store = store;
        this.monitor = monitor;
        this.last = last;
        this.mostWaiting = mostWaiting;
        this.context = context;
        room = new Semaphore(Math.max(1, mostWaiting - SPARE));
        restUntil = context.nanos().getAsLong();
    }

    Monitor monitor() {
        return monitor;
    }

    CompletionStage<Receipt> add(Readings batch) {
        return write(() -> Entry.of(batch), batch.size(), () -> monitor.add(batch));
    }

    CompletionStage<Receipt> flush(OptionalLong run) {
        return write(() -> Entry.flush(run), 0, () -> monitor.flush(run));
    }

    /** An entry that is in the store already. */
    synchronized CompletionStage<Receipt> replay(Entry entry) {
        Optional<Readings> batch = entry.readings();
        toReplay += ENTRY_COST + batch.map(Readings::size).orElse(0);
        return batch.map(monitor::add).orElseGet(() -> monitor.flush(entry.flushed()));
    }

    /** What the monitor could refuse is refused before it is stored. */
    private synchronized CompletionStage<Receipt> write(
            Supplier<Entry> entry, int size, Supplier<CompletionStage<Receipt>> apply) {
        if (!room.tryAcquire()) {
            throw new OverloadedException(mostWaiting);
        }
        CompletionStage<Receipt> receipt = store.append(name, ++last, entry)
                .thenCompose(stored -> apply.get())
                .whenComplete((taken, failure) -> room.release());
        toReplay += ENTRY_COST + size;
        if (toReplay >= context.serve().checkpointEvery()
                && checkpointing.isDone()
                && context.nanos().getAsLong() - restUntil >= 0) {
            var _ = checkpoint();
        }
        return receipt;
    }

    /** Completes when all so far is in a checkpoint, or that has failed; then the entries stay. */
    synchronized CompletableFuture<Void> checkpoint() {
        if (toReplay == 0 || !store.isDurable()) {
            return checkpointing;
        }
        long begun = context.nanos().getAsLong();
        long covered = last;
        toReplay = 0;
        checkpointing = store.barrier()
                .thenCompose(reached -> monitor.checkpoint())
                .thenAcceptBothAsync(checkpointing, (state, earlier) -> save(begun, covered, state), context.blocking())
                .exceptionally(failure -> {
                    LOG.warn(
                            "No checkpoint of {} was made: {}",
                            name,
                            Failures.unwrap(failure).getMessage());
                    return null;
                })
                .toCompletableFuture();
        return checkpointing;
    }

    private void save(long begun, long covered, Checkpoint state) {
        long gathered = context.nanos().getAsLong();
        store.checkpoint(name, covered, state);
        synchronized (this) {
            long now = context.nanos().getAsLong();
            restUntil = now + Math.max(REST, Math.max(REST_PER_GATHERING * (gathered - begun), now - gathered));
        }
    }

    /** Completes when nothing more will be written. */
    synchronized CompletableFuture<Void> stop() {
        // A request to a monitor that has stopped is never answered, so those on their way must reach it first.
        return store.barrier()
                .handle((reached, failure) -> checkpointing)
                .thenCompose(last -> last)
                .thenRun(monitor::stop)
                .toCompletableFuture();
    }
}
