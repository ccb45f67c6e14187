package graphon.numerics.intake;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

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

    record Saved(long[] ids, double[] labels) {}

    Saved save() {
        return new Saved(Arrays.copyOf(ids, size), labels());
    }

    void restore(Saved saved) {
        IntStream.range(0, saved.ids.length).forEach(particle -> enrol(saved.ids[particle], saved.labels[particle]));
    }

    /** The particle's number, or -1 if it is new. */
    int find(long id) {
        // Readings mostly come in the same order every time, which spares the hash lookup.
        int guess = previous + 1 < size ? previous + 1 : 0;
        previous = guess < size && ids[guess] == id ? guess : numbers.get(id);
        return previous;
    }

    /** How many rows after the one last admitted are sound, at its time, and of the particles numbered next after it. */
    int follow(Readings batch, int admitted) {
        long[] id = batch.id();
        double[] label = batch.label();
        double[] time = batch.time();
        int shift = previous - admitted;
        int limit = Math.min(batch.size(), size - shift);
        int end = admitted + 1;
        while (end < limit
                && time[end] == time[admitted]
                && id[end] == ids[end + shift]
                && label[end] == labels[end + shift]) {
            end++;
        }
        int count = batch.finiteStates(admitted + 1, end);
        previous += count;
        return count;
    }

    /** The number of a reading's particle, which is enrolled if it is new; or -1 if the reading is refused. */
    int admit(Readings batch, int row, DoublePredicate inRange, int most, Counts.Tally tally) {
        double label = batch.label()[row];
        int particle = find(batch.id()[row]);
        if (!batch.isFinite(row)) {
            tally.refuse(Fate.NOT_FINITE, batch, row, Double.NaN);
        } else if (particle >= 0) {
            if (label == labels[particle]) {
                return particle;
            }
            tally.refuse(Fate.LABEL_MOVED, batch, row, labels[particle]);
        } else if (!inRange.test(label)) {
            tally.refuse(Fate.LABEL_OUTSIDE, batch, row, Double.NaN);
        } else if (size >= most) {
            tally.refuse(Fate.TOO_MANY, batch, row, Double.NaN);
        } else {
            return enrol(batch.id()[row], label);
        }
        return -1;
    }

    private int enrol(long id, double label) {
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

    long id(int particle) {
        return ids[particle];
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
