package graphon.feeds;

import graphon.numerics.intake.Readings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts the readings of several partitions back in order of time, however unevenly they are read. A run's readings go on
 * only up to the time that every partition which may still hold some of them has reached.
 *
 * <p>Silence is measured only up to when a broker last confirmed that there was nothing more. Otherwise a broker that is
 * away, or a reader that was held up, would pass for a partition with nothing to give.
 */
final class Merger<P> {
    /** How long a partition with nothing new is waited for: a producer's batches reach its partitions at different times. */
    static final long PATIENCE = Duration.ofSeconds(5).toNanos();

    /** A partition that has given this many readings without one of a run's is taken to hold none of it. */
    private static final int ABSENT_AFTER = 200_000;

    /** A partition with this many readings waiting is ahead, and need not be read. */
    private static final int ENOUGH = 250_000;

    /** The time reached is the median of the last so many, so that one wrong clock does not set it. */
    private static final int RECENT = 9;

    private final Map<P, Partition> partitions = new LinkedHashMap<>();
    private final Map<Key, Run> runs = new LinkedHashMap<>();
    private final int batchSize;
    private long lastArrival;
    private long busySince;

    private record Key(String system, long run, int dimension) {}

    /** Readings that came from this offset on. */
    private record Chunk(Readings readings, long offset, long arrival) {}

    private static final class Partition {
        long next;
        long given;
        long lastArrival;
        long completeAt;
        boolean awaited;
    }

    /** One run's part of one partition. */
    private static final class Share {
        final List<Chunk> chunks = new ArrayList<>();
        double reached = Double.NEGATIVE_INFINITY;
        long seenAt;
    }

    private final class Run {
        final Map<P, Share> shares = new HashMap<>();
        long lastArrival;

        Share in(P partition) {
            return shares.computeIfAbsent(partition, key -> {
                Share share = new Share();
                share.seenAt = state(key).given;
                return share;
            });
        }
    }

    Merger(int batchSize, long now) {
        this.batchSize = batchSize;
        lastArrival = now;
        busySince = now;
    }

    void assign(P partition, long offset, long now) {
        Partition state = new Partition();
        state.next = offset;
        state.lastArrival = now;
        state.completeAt = now;
        partitions.put(partition, state);
    }

    /** The readings of the messages from one offset up to another. */
    void add(P partition, long offset, long next, List<Inbox.Parcel> parcels, long now) {
        busySince = now - lastArrival > PATIENCE ? now : busySince;
        lastArrival = now;
        Partition state = state(partition);
        state.next = next;
        state.lastArrival = now;
        for (Inbox.Parcel parcel : parcels) {
            Readings batch = parcel.readings();
            if (batch.size() > 0) {
                Run run = runs.computeIfAbsent(
                        new Key(parcel.system(), batch.run(), batch.dimension()), key -> new Run());
                run.lastArrival = now;
                Share share = run.in(partition);
                double[] recent = Arrays.stream(batch.time(), Math.max(0, batch.size() - RECENT), batch.size())
                        .sorted()
                        .toArray();
                share.chunks.add(new Chunk(batch, offset, now));
                share.reached = recent[(recent.length - 1) / 2];
                state.given += batch.size();
                share.seenAt = state.given;
            }
        }
    }

    /** Every message that the partition held at this time has been added. */
    void confirm(P partition, long time) {
        state(partition).completeAt = time;
    }

    /** The readings that are due, in order. */
    List<Inbox.Parcel> release() {
        partitions.values().forEach(state -> state.awaited = false);
        List<Inbox.Parcel> due = new ArrayList<>();
        runs.forEach((key, run) -> {
            Optional<P> slowest = partitions.keySet().stream()
                    .filter(partition -> partitions.size() > 1 && mayHoldMore(run, partition))
                    .min(Comparator.comparingDouble(partition -> run.in(partition).reached));
            slowest.ifPresent(partition -> state(partition).awaited = true);
            double reached = slowest.map(partition -> run.in(partition).reached).orElse(Double.POSITIVE_INFINITY);
            double overdue = run.shares.values().stream()
                    .flatMap(share -> share.chunks.stream())
                    .filter(chunk -> isLongPast(chunk.arrival))
                    .flatMapToDouble(chunk -> Arrays.stream(chunk.readings.time(), 0, chunk.readings.size()))
                    .filter(Double::isFinite)
                    .map(Math::nextUp)
                    .reduce(Double.NEGATIVE_INFINITY, Math::max);
            take(run, key, Math.max(reached, overdue), due);
        });
        runs.values().removeIf(run -> isLongPast(run.lastArrival));
        return due;
    }

    /** Where each partition must be read from, for none of the readings that wait to be lost. */
    Map<P, Long> offsets() {
        return partitions.keySet().stream()
                .collect(Collectors.toMap(
                        partition -> partition,
                        partition -> waiting(partition)
                                .mapToLong(Chunk::offset)
                                .min()
                                .orElse(state(partition).next)));
    }

    Set<P> ahead() {
        return partitions.keySet().stream()
                .filter(partition -> !state(partition).awaited
                        && waiting(partition)
                                        .mapToLong(chunk -> chunk.readings.size())
                                        .sum()
                                > ENOUGH)
                .collect(Collectors.toSet());
    }

    /** Whether all that was sent until well after a time has been read. */
    private boolean isLongPast(long time) {
        return partitions.values().stream().allMatch(state -> state.completeAt - time > PATIENCE);
    }

    private boolean mayHoldMore(Run run, P partition) {
        Partition state = state(partition);
        boolean quiet = state.completeAt - state.lastArrival > PATIENCE && state.completeAt - busySince > PATIENCE;
        return !quiet && state.given - run.in(partition).seenAt < ABSENT_AFTER;
    }

    /** Readings of one time keep the order of their partitions, so the result does not depend on how they were read. */
    private void take(Run run, Key key, double limit, List<Inbox.Parcel> due) {
        DoublePredicate waits = time -> time >= limit && Double.isFinite(time);
        List<Readings> taken = new ArrayList<>();
        for (P partition : partitions.keySet()) {
            List<Chunk> chunks = run.in(partition).chunks;
            chunks.replaceAll(chunk -> {
                taken.add(chunk.readings.during(time -> !waits.test(time)));
                return new Chunk(chunk.readings.during(waits), chunk.offset, chunk.arrival);
            });
            chunks.removeIf(chunk -> chunk.readings.size() == 0);
        }
        Readings.inOrder(taken, key.dimension, batchSize)
                .forEach(batch -> due.add(new Inbox.Parcel(key.system, batch.inRun(key.run))));
    }

    private Stream<Chunk> waiting(P partition) {
        return runs.values().stream().flatMap(run -> run.in(partition).chunks.stream());
    }

    private Partition state(P partition) {
        return Objects.requireNonNull(partitions.get(partition));
    }
}
