package graphon.numerics.intake;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Readings that have come out of order, one by one. It sorts them, and finds the repeats. */
final class Jumble {
    private final int dimension;
    private double[] time;
    private int[] member;
    private double[] state;
    private int size;
    private int sifted;
    private boolean inOrderOfTime = true;

    /** Where each member's newest reading stands; believed only if that entry is still its own. */
    private int[] newest = {};

    Jumble(int dimension, int capacity) {
        this.dimension = dimension;
        time = new double[capacity];
        member = new int[capacity];
        state = new double[capacity * dimension];
    }

    /** Of one that is full to its capacity, and is not used again. */
    WaitingRoom.Saved save() {
        return new WaitingRoom.Saved(time, member, state);
    }

    void add(double when, int first, int count, double[] states, int offset) {
        if (size + count > time.length) {
            time = Arrays.copyOf(time, Math.max(size + count, 2 * size));
            member = Arrays.copyOf(member, time.length);
            state = Arrays.copyOf(state, time.length * dimension);
        }
        if (first + count > newest.length) {
            newest = Arrays.copyOf(newest, Math.max(first + count, 2 * newest.length));
        }
        inOrderOfTime &= size == 0 || when >= time[size - 1];
        for (int k = 0; k < count; k++) {
            put(size++, first + k, when, states, offset + k * dimension);
        }
    }

    /** Puts them in order of time, drops the repeats, and returns how many are left. */
    int sift(Counts.Tally tally, IntToDoubleFunction labels) {
        if (!inOrderOfTime) {
            sortByTime();
        }
        int kept = sifted;
        for (int at = sifted; at < size; at++) {
            int twin = newest[member[at]];
            if (twin < kept && member[twin] == member[at] && time[twin] == time[at]) {
                countRepeat(at, twin, tally, labels);
            } else {
                put(kept, member[at], time[at], state, at * dimension);
                newest[member[kept]] = kept;
                kept++;
            }
        }
        size = kept;
        sifted = kept;
        return kept;
    }

    /** After sifting. */
    double oldest() {
        return time[0];
    }

    /** After sifting: by time, and then by member. */
    void forEachInOrder(WaitingRoom.Visitor visitor) {
        long[] keys = new long[size];
        Arrays.setAll(keys, at -> (long) member[at] << Integer.SIZE | at);
        for (int from = 0, to = 1; from < size; to++) {
            if (to == size || time[to] != time[from]) {
                Arrays.sort(keys, from, to);
                from = to;
            }
        }
        for (long key : keys) {
            visitor.take(time[(int) key], member[(int) key], 1, state, (int) key * dimension);
        }
    }

    private void countRepeat(int at, int twin, Counts.Tally tally, IntToDoubleFunction labels) {
        if (Arrays.equals(
                state, twin * dimension, (twin + 1) * dimension, state, at * dimension, (at + 1) * dimension)) {
            tally.add(Fate.DUPLICATE, 1);
        } else {
            double label = labels.applyAsDouble(member[at]);
            tally.refuse(Fate.CONFLICTING, time[at], label, state[at * dimension], state[twin * dimension]);
        }
    }

    /** Stable, so that of two readings for one particle and time the first to arrive is kept. */
    private void sortByTime() {
        double[] times = Arrays.copyOf(time, size);
        int[] members = Arrays.copyOf(member, size);
        double[] states = Arrays.copyOf(state, size * dimension);
        int[] order = IntStream.range(0, size).toArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(times[a] + 0.0, times[b] + 0.0));
        for (int at = 0; at < size; at++) {
            put(at, members[order[at]], times[order[at]], states, order[at] * dimension);
        }
        inOrderOfTime = true;
        sifted = 0;
    }

    private void put(int at, int who, double when, double[] states, int offset) {
        member[at] = who;
        time[at] = when;
        for (int axis = 0; axis < dimension; axis++) {
            state[at * dimension + axis] = states[offset + axis];
        }
    }
}
