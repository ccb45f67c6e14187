package graphon.numerics.intake;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Holds a cohort's readings until no earlier one can come: puts them in order of time and drops repeats. */
final class WaitingRoom {
    /** The state is {@code states[offset ...]}. */
    interface Visitor {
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
        IntStream.range(0, saved.time.length).forEach(at -> add(saved.member[at], 1, saved.time, saved.state, at));
        count(new Counts.Tally());
    }

    /** Adds consecutive rows of two columns, which belong to consecutive members. */
    void add(int first, int count, double[] times, double[] states, int row) {
        if (size + count > time.length) {
            time = Arrays.copyOf(time, Math.max(size + count, 2 * size));
            member = Arrays.copyOf(member, time.length);
            state = Arrays.copyOf(state, time.length * dimension);
        }
        if (first + count > newest.length) {
            newest = Arrays.copyOf(newest, Math.max(first + count, 2 * newest.length));
        }
        System.arraycopy(times, row, time, size, count);
        System.arraycopy(states, row * dimension, state, size * dimension, count * dimension);
        for (int k = 0; k < count; k++) {
            member[size + k] = first + k;
        }
        for (int at = Math.max(1, size); at < size + count; at++) {
            if (time[at] < time[at - 1]) {
                inOrder = false;
            }
        }
        size += count;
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
    void forEach(Visitor visitor) {
        for (int at = 0; at < sifted; at++) {
            visitor.take(member[at], time[at], state, at * dimension);
        }
    }

    int size() {
        return size;
    }

    /** How many of the first readings are before a time. All must have been counted. */
    int before(double watermark) {
        int count = size > 0 && time[size - 1] < watermark ? size : 0;
        while (count < size && time[count] < watermark) {
            count++;
        }
        return count;
    }

    int member(int at) {
        return member[at];
    }

    double time(int at) {
        return time[at];
    }

    double[] states() {
        return state;
    }

    /** Lets out the first readings. */
    void release(int count) {
        size -= count;
        sifted = size;
        System.arraycopy(member, count, member, 0, size);
        System.arraycopy(time, count, time, 0, size);
        System.arraycopy(state, count * dimension, state, 0, size * dimension);
        for (int at = 0; at < size; at++) {
            newest[member[at]] = at;
        }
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
