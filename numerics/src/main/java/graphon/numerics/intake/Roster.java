package graphon.numerics.intake;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;

/** Numbers the particles in order of first appearance, and remembers their labels. */
final class Roster {

    private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    private long[] ids = new long[64];
    private double[] labels = new double[64];
    private int size;
    private int previous = -1;

    Roster() {
        numbers.defaultReturnValue(-1);
    }

    /** The particle's number, or -1 if it is new. */
    int find(long id) {
        // Readings mostly come in the same order every time, which spares the hash lookup.
        int guess = previous + 1 < size ? previous + 1 : 0;
        previous = guess < size && ids[guess] == id ? guess : numbers.get(id);
        return previous;
    }

    int enrol(long id, double label) {
        if (size == Layout.MOST_PARTICLES) {
            throw new InputException(
                    "A system can have at most " + Numbers.count(Layout.MOST_PARTICLES) + " particles.");
        }
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, size + size / 2);
            labels = Arrays.copyOf(labels, ids.length);
        }
        ids[size] = id;
        labels[size] = label;
        numbers.put(id, size);
        previous = size;
        return size++;
    }

    double label(int particle) {
        return labels[particle];
    }

    double[] labels() {
        return Arrays.copyOf(labels, size);
    }

    int size() {
        return size;
    }
}
