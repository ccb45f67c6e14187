package graphon.numerics.intake;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Holds a cohort's readings until no earlier one can come: puts them in order of time and drops repeats. */
final class WaitingRoom {
    /** Takes the readings that leave. The state is {@code states[offset ...]}. */
    interface Exit {
        void take(int member, double time, double[] states, int offset);
    }

    private final int dimension;
    private final IntToDoubleFunction labels;
    private double[] time = new double[0];
    private int[] member = new int[0];
    private double[] state = new double[0];
    private int size;
    private int sifted;
    private boolean inOrder = true;

    /** Where each member's newest reading stands; believed only if that entry is still its own. */
    private int[] newest = new int[0];

    WaitingRoom(int dimension, IntToDoubleFunction labels) {
        this.dimension = dimension;
        this.labels = labels;
    }

    record Saved(double[] time, int[] member, double[] state) {}

    Saved save() {
        return new Saved(
                Arrays.copyOf(time, size), Arrays.copyOf(member, size), Arrays.copyOf(state, size * dimension));
    }

    void restore(Saved saved) {
        IntStream.range(0, saved.time.length)
                .forEach(at -> add(saved.member[at], saved.time[at], saved.state, at * dimension));
        count(new Counts.Tally());
    }

    void add(int who, double when, double[] states, int offset) {
        if (size == time.length) {
            time = Arrays.copyOf(time, Math.max(4, 2 * size));
            member = Arrays.copyOf(member, time.length);
            state = Arrays.copyOf(state, time.length * dimension);
        }
        if (who >= newest.length) {
            newest = Arrays.copyOf(newest, Math.max(who + 1, 2 * newest.length));
        }
        inOrder &= size == 0 || when >= time[size - 1];
        put(size++, who, when, states, offset);
    }

    /** Sorts in and counts the readings added since the last call. */
    void count(Counts.Tally tally) {
        int known = sifted;
        if (!inOrder) {
            sort();
        }
        sift(tally);
        tally.add(Fate.ACCEPTED, size - known);
        sifted = size;
    }

    /** Shows the counted readings, which stay. */
    void forEach(Exit visitor) {
        for (int at = 0; at < sifted; at++) {
            visitor.take(member[at], time[at], state, at * dimension);
        }
    }

    int size() {
        return size;
    }

    /** Lets out the counted readings that are before the watermark. */
    void release(double watermark, Exit exit) {
        int leaving = 0;
        for (; leaving < size && time[leaving] < watermark; leaving++) {
            exit.take(member[leaving], time[leaving], state, leaving * dimension);
        }
        if (leaving > 0) {
            for (int at = leaving; at < size; at++) {
                put(at - leaving, member[at], time[at], state, at * dimension);
                newest[member[at]] = at - leaving;
            }
            size -= leaving;
        }
        sifted = size;
    }

    /** The time of the oldest reading here, or infinity. */
    double oldest() {
        return size > 0 ? time[0] : Double.POSITIVE_INFINITY;
    }

    /** Stable, so that of two readings for one particle and time the first to arrive is kept. */
    private void sort() {
        double[] times = Arrays.copyOf(time, size);
        int[] members = Arrays.copyOf(member, size);
        double[] states = Arrays.copyOf(state, size * dimension);
        int[] order = IntStream.range(0, size).toArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(times[a] + 0.0, times[b] + 0.0));
        for (int at = 0; at < size; at++) {
            put(at, members[order[at]], times[order[at]], states, order[at] * dimension);
        }
        inOrder = true;
        sifted = 0;
    }

    private void sift(Counts.Tally tally) {
        int kept = sifted;
        for (int at = sifted; at < size; at++) {
            int twin = newest[member[at]];
            if (twin < kept && member[twin] == member[at] && time[twin] == time[at]) {
                boolean same = Arrays.equals(
                        state, twin * dimension, (twin + 1) * dimension, state, at * dimension, (at + 1) * dimension);
                if (same) {
                    tally.add(Fate.DUPLICATE, 1);
                } else {
                    double label = labels.applyAsDouble(member[at]);
                    tally.refuse(Fate.CONFLICTING, time[at], label, state[at * dimension], state[twin * dimension]);
                }
            } else {
                if (kept < at) {
                    put(kept, member[at], time[at], state, at * dimension);
                }
                newest[member[kept]] = kept;
                kept++;
            }
        }
        size = kept;
    }

    private void put(int at, int who, double when, double[] states, int offset) {
        member[at] = who;
        time[at] = when;
        for (int axis = 0; axis < dimension; axis++) {
            state[at * dimension + axis] = states[offset + axis];
        }
    }
}
