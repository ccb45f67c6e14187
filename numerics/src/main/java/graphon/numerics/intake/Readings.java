package graphon.numerics.intake;

import graphon.numerics.InputException;

/**
 * A batch of readings in columns. Reading {@code i} says that particle {@code id[i]}, which stands at {@code label[i]},
 * had the state {@code state[i * dimension ...]} at {@code time[i]}. Whoever hands a batch on must not write to its
 * arrays again.
 */
public record Readings(int size, int dimension, double[] time, long[] id, double[] label, double[] state) {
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

        public Readings build() {
            return new Readings(size, dimension, time, id, label, state);
        }
    }
}
