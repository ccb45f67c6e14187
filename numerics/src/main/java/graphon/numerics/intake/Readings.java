package graphon.numerics.intake;

import graphon.numerics.InputException;
import java.util.Arrays;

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

    public Readings inRun(long other) {
        return new Readings(size, dimension, time, id, label, state, other);
    }

    boolean isFinite(int row) {
        boolean finite = Double.isFinite(time[row]) && Double.isFinite(label[row]);
        for (int axis = 0; axis < dimension; axis++) {
            finite &= Double.isFinite(state[row * dimension + axis]);
        }
        return finite;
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
            for (int axis = 0; axis < dimension; axis++) {
                state[size * dimension + axis] = states[offset + axis];
            }
            size++;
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
