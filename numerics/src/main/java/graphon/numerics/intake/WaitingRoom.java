package graphon.numerics.intake;

import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds a cohort's readings until no earlier one can come: puts them in order of time and then of member, and drops repeats.
 * While they come in that order there can be no repeat, and they are merely queued.
 */
final class WaitingRoom {
    /** Consecutive members at one time, with the states {@code states[offset ...]}. */
    interface Visitor {
        void take(double time, int member, int count, double[] states, int offset);
    }

    private final int dimension;
    private final SpanQueue queue;

    /** Holds them all instead, from the first that is out of order until some are wanted. */
    private @Nullable Jumble jumble;

    private int size;
    private int counted;

    WaitingRoom(int dimension) {
        this.dimension = dimension;
        queue = new SpanQueue(dimension);
    }

    record Saved(double[] time, int[] member, double[] state) {}

    Saved save() {
        Jumble all = new Jumble(dimension, size);
        forEach(all::add);
        return all.save();
    }

    void restore(Saved saved) {
        for (int at = 0; at < saved.time.length; at++) {
            add(saved.time[at], saved.member[at], 1, saved.state, at * dimension);
        }
        count(new Counts.Tally(), member -> Double.NaN);
    }

    void add(double time, int member, int count, double[] states, int offset) {
        if (jumble == null && !queue.precedes(time, member)) {
            Jumble all = new Jumble(dimension, size + count);
            pour(Double.POSITIVE_INFINITY, all::add);
            jumble = all;
        }
        if (jumble == null) {
            queue.add(time, member, count, states, offset);
        } else {
            jumble.add(time, member, count, states, offset);
        }
        size += count;
    }

    /** Counts the readings added since the last call, and drops the repeats among them. */
    void count(Counts.Tally tally, IntToDoubleFunction labels) {
        size = jumble == null ? size : jumble.sift(tally, labels);
        tally.add(Fate.ACCEPTED, size - counted);
        counted = size;
    }

    int size() {
        return size;
    }

    /** Shows the readings, which stay. Here and below, all must have been counted. */
    void forEach(Visitor visitor) {
        tidy();
        for (int span = queue.first(); queue.has(span); span = queue.after(span)) {
            show(span, visitor);
        }
    }

    /** How many readings are before a time. */
    int before(double watermark) {
        if (oldest() < watermark) {
            tidy();
        }
        int count = 0;
        for (int span = queue.first(); queue.has(span) && queue.time(span) < watermark; span = queue.after(span)) {
            count += queue.length(span);
        }
        return count;
    }

    /** Lets out the readings before a time. */
    void release(double watermark, Visitor visitor) {
        size -= before(watermark);
        counted = size;
        pour(watermark, visitor);
    }

    /** The time of the oldest reading here, or infinity. */
    double oldest() {
        return jumble == null ? queue.oldest() : jumble.oldest();
    }

    private void pour(double watermark, Visitor visitor) {
        for (; queue.oldest() < watermark; queue.removeFirst()) {
            show(queue.first(), visitor);
        }
    }

    private void show(int span, Visitor visitor) {
        visitor.take(queue.time(span), queue.member(span), queue.length(span), queue.states(), queue.offset(span));
    }

    private void tidy() {
        if (jumble != null) {
            jumble.forEachInOrder(queue::add);
            jumble = null;
        }
    }
}
