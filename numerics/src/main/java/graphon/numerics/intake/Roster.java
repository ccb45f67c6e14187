package graphon.numerics.intake;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/** Numbers the particles in order of first appearance, and remembers their labels. */
final class Roster {
    /** Bounds the work that is lost when a later column disagrees early. */
    private static final int AT_ONCE = 1024;

    /** Of the particles from the first {@code consecutive}, whose ids go up by one, to {@code indexed}. It is filled on demand. */
    private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();

    private long[] ids = new long[64];
    private double[] labels = new double[64];
    private int size;
    private int consecutive;
    private int indexed;
    private long highest = Long.MIN_VALUE;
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
        previous = guess < size && ids[guess] == id ? guess : lookUp(id);
        return previous;
    }

    private int lookUp(long id) {
        if (id - ids[0] >= 0 && id - ids[0] < consecutive) {
            return (int) (id - ids[0]);
        }
        if (id > highest) {
            return -1;
        }
        for (indexed = Math.max(indexed, consecutive); indexed < size; indexed++) {
            numbers.put(ids[indexed], indexed);
        }
        return numbers.get(id);
    }

    /**
     * How many rows, at most so many, after the one last admitted are sound, at its time, and of the particles numbered
     * next after it.
     */
    int follow(Readings batch, int admitted, int most) {
        int from = admitted + 1;
        int next = previous + 1;
        int count = Math.min(most, Math.min(batch.size() - from, size - next));
        double[] time = batch.time();
        if (count == 0 || batch.id()[from] != ids[next] || time[from] != time[admitted]) {
            return 0;
        }
        // Each column is compared only as far as those before it agree.
        count = Math.min(count, AT_ONCE);
        count = upTo(Arrays.mismatch(batch.id(), from, from + count, ids, next, next + count), count);
        count = upTo(Arrays.mismatch(time, admitted, admitted + count, time, from, from + count), count);
        count = upTo(Arrays.mismatch(batch.label(), from, from + count, labels, next, next + count), count);
        count = batch.finiteStates(from, from + count);
        previous += count;
        return count;
    }

    private static int upTo(int mismatch, int count) {
        return mismatch < 0 ? count : mismatch;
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
        consecutive += consecutive == size && id == ids[0] + size ? 1 : 0;
        highest = Math.max(highest, id);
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
