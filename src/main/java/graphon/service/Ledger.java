package graphon.service;

import graphon.numerics.changes.Change;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.Checkpoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What has happened to a live system, as far as that is known without a solve. */
public final class Ledger {
    private static final int REMEMBERED = 100;

    private final Pulse pulse;
    private final Deque<Change> changes = new ArrayDeque<>();
    private Counts counts = Counts.NONE;
    private long changesFound;
    private long version;
    private boolean ended;
    private @Nullable String failure;

    Ledger(Pulse pulse) {
        this.pulse = pulse;
    }

    /** The changes of coupling after the first so many, by their number from 1, as far as they are remembered. */
    public synchronized Map<Long, Change> changesAfter(long seen) {
        Map<Long, Change> later = new TreeMap<>();
        long number = changesFound - changes.size();
        for (Change change : changes) {
            if (++number > seen) {
                later.put(number, change);
            }
        }
        return later;
    }

    synchronized SystemState state(String name, long damaged) {
        FeedState feed = failure != null
                ? FeedState.FAILED
                : Double.isNaN(pulse.silence())
                        ? FeedState.WAITING
                        : ended ? FeedState.ENDED : pulse.isStale() ? FeedState.STALE : FeedState.LIVE;
        return new SystemState(
                name,
                feed,
                counts.plus(Counts.only(Fate.DAMAGED, damaged)),
                pulse.silence(),
                pulse.rate(),
                changesFound,
                failure());
    }

    /** A feed's silence counts from the restart. */
    synchronized void restore(Checkpoint checkpoint) {
        counts = checkpoint.counts();
        changes.addAll(checkpoint.timeline().changes());
        changesFound = checkpoint.timeline().found();
        ended = checkpoint.intake().isFlushed();
        pulse.accepted(Math.min(1, counts.of(Fate.ACCEPTED)));
    }

    synchronized void note(Receipt receipt, boolean flush) {
        // Receipts complete on any thread, so their own counts are added, in whatever order.
        counts = counts.plus(receipt.own());
        long accepted = receipt.own().of(Fate.ACCEPTED);
        ended = flush || (ended && accepted <= 0);
        pulse.accepted(accepted);
        touch();
    }

    synchronized void note(Change change) {
        changesFound++;
        changes.add(change);
        if (changes.size() > REMEMBERED) {
            changes.remove();
        }
    }

    /** Whether it is the first failure. */
    synchronized boolean fail(String why) {
        boolean first = failure == null;
        failure = first ? why : failure;
        return first;
    }

    synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    synchronized void touch() {
        version++;
    }

    /** Grows with everything that could change an answer. */
    synchronized long version() {
        return version;
    }

    synchronized boolean isUnderLoad() {
        return !ended && pulse.isUnderLoad();
    }

    /** Notes that one more sender is at work, or with -1 one fewer. */
    public void sending(int more) {
        pulse.sending(more);
    }
}
