package graphon.numerics.intake;

import graphon.numerics.InputException;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * A batch of readings in columns. Reading {@code i} says that particle {@code id[i]}, which stands at {@code label[i]},
 * had the state {@code state[i * dimension ...]} at {@code time[i]}. Whoever hands a batch on must not write to its
 * arrays again.
 *
 * @param run batches with different runs are independent repeats of one system, and are pooled
 */
public record Readings(int size, int dimension, double[] time, long[] id, double[] label, double[] state, long run) {
    public static final int MAX_DIMENSION = 3;

    public Readings {
        if (dimension < 1 || dimension > MAX_DIMENSION) {
            throw new InputException("A state has 1 to " + MAX_DIMENSION + " dimensions, not " + dimension + ".");
        }
        if (size < 0
                || time.length < size
                || id.length < size
                || label.length < size
                || state.length < size * dimension) {
            throw new InputException("A batch of " + size + " readings has a column that is too short.");
        }
    }

    public Readings(int size, int dimension, double[] time, long[] id, double[] label, double[] state) {
        this(size, dimension, time, id, label, state, 0);
    }

    /**
     * Every particle at one time, from copies of the arrays, which the caller may go on using. Particle {@code i} has the
     * id {@code i}, stands at {@code labels[i]}, and has its coordinates side by side in {@code states}.
     */
    public static Readings frame(double time, double[] labels, double[] states) {
        if (labels.length == 0 || states.length % labels.length != 0) {
            throw new InputException(states.length + " numbers are not the states of " + labels.length + " particles.");
        }
        double[] times = new double[labels.length];
        Arrays.fill(times, time);
        long[] ids = java.util.stream.LongStream.range(0, labels.length).toArray();
        return new Readings(labels.length, states.length / labels.length, times, ids, labels.clone(), states.clone());
    }

    /** The same readings, as those of another independent run. */
    public Readings inRun(long other) {
        return new Readings(size, dimension, time, id, label, state, other);
    }

    /** Those whose times pass a test. */
    public Readings during(DoublePredicate wanted) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            count += wanted.test(time[row]) ? 1 : 0;
        }
        if (count == size) {
            return this;
        }
        Builder kept = new Builder(count, dimension);
        for (int row = 0; kept.room() > 0; row++) {
            if (wanted.test(time[row])) {
                kept.add(this, row);
            }
        }
        return kept.build().inRun(run);
    }

    /** The readings of some batches in order of time, and otherwise in the order that they have. */
    public static List<Readings> inOrder(List<Readings> batches, int dimension, int batchSize) {
        Builder all = new Builder(batches.stream().mapToInt(Readings::size).sum(), dimension);
        for (Readings batch : batches) {
            for (int row = 0; row < batch.size; row++) {
                all.add(batch, row);
            }
        }
        Readings joined = all.build();
        int[] order = IntStream.range(0, joined.size).toArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(joined.time[a], joined.time[b]));
        List<Readings> sorted = new ArrayList<>();
        for (int at = 0; at < order.length; ) {
            Builder batch = new Builder(Math.min(batchSize, order.length - at), dimension);
            while (batch.room() > 0) {
                batch.add(joined, order[at++]);
            }
            sorted.add(batch.build());
        }
        return sorted;
    }

    boolean isFinite(int row) {
        boolean finite = Double.isFinite(time[row]) && Double.isFinite(label[row]);
        for (int axis = 0; axis < dimension; axis++) {
            finite &= Double.isFinite(state[row * dimension + axis]);
        }
        return finite;
    }

    /** How many of some rows come before the first whose state is not finite. */
    int finiteStates(int from, int to) {
        for (int at = from * dimension; at < to * dimension; at++) {
            if (!Double.isFinite(state[at])) {
                return at / dimension - from;
            }
        }
        return to - from;
    }

    /** Fills one batch. */
    public static final class Builder {
        private final int dimension;
        private final double[] time;
        private final long[] id;
        private final double[] label;
        private final double[] state;
        private int size;

        public Builder(int capacity, int dimension) {
            this.dimension = dimension;
            time = new double[capacity];
            id = new long[capacity];
            label = new double[capacity];
            state = new double[capacity * dimension];
        }

        /** Adds a reading whose state is {@code states[offset ...]}. */
        public void add(double when, long particle, double where, double[] states, int offset) {
            time[size] = when;
            id[size] = particle;
            label[size] = where;
            state[size * dimension] = states[offset];
            for (int axis = 1; axis < dimension; axis++) {
                state[size * dimension + axis] = states[offset + axis];
            }
            size++;
        }

        /** Adds the first so many readings of some columns. The states have one for each axis. */
        public void addAll(int count, double[] times, long[] particles, double[] labels, double[][] states) {
            System.arraycopy(times, 0, time, size, count);
            System.arraycopy(particles, 0, id, size, count);
            System.arraycopy(labels, 0, label, size, count);
            for (int axis = 0; axis < dimension; axis++) {
                interleave(states[axis], count, size * dimension + axis);
            }
            size += count;
        }

        private void interleave(double[] column, int count, int first) {
            for (int k = 0; k < count; k++) {
                state[first + k * dimension] = column[k];
            }
        }

        private void add(Readings source, int row) {
            add(source.time[row], source.id[row], source.label[row], source.state, row * dimension);
        }

        public int room() {
            return time.length - size;
        }

        public int size() {
            return size;
        }

        /** A copy of the readings so far, after which the builder is empty. */
        public Readings take() {
            Readings copy = new Readings(
                    size,
                    dimension,
                    Arrays.copyOf(time, size),
                    Arrays.copyOf(id, size),
                    Arrays.copyOf(label, size),
                    Arrays.copyOf(state, size * dimension));
            size = 0;
            return copy;
        }

        /** The readings, in the builder's own arrays. It must not be used again. */
        public Readings build() {
            return new Readings(size, dimension, time, id, label, state);
        }
    }
}
