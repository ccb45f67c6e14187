package graphon.numerics.frames;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** So many sums for each of some keys: those of {@code key[e]} are {@code value[e * width ...]}. Immutable. */
public record SparseSums(int width, int[] key, float[] value) {
    public int size() {
        return key.length;
    }

    /** From the first of some sums. */
    static SparseSums rounded(int width, int[] keys, double[] sums) {
        float[] values = new float[keys.length * width];
        for (int entry = 0; entry < keys.length; entry++) {
            round(sums, entry * width, width, values);
        }
        return new SparseSums(width, keys, values);
    }

    private static void round(double[] sums, int from, int count, float[] values) {
        for (int at = from; at < from + count; at++) {
            values[at] = (float) sums[at];
        }
    }

    SparseSums plus(SparseSums other) {
        int keys = 1
                + IntStream.concat(Arrays.stream(key), Arrays.stream(other.key))
                        .max()
                        .orElse(0);
        Builder sum = new Builder(width, keys, size() + other.size());
        sum.add(this);
        sum.add(other);
        return sum.build();
    }

    /** Sums in the making, in doubles. */
    static final class Builder {
        private final int width;
        private final IntArrayList used = new IntArrayList();

        /** By key: where its sums end, or zero. */
        private final int[] ends;

        private double[] sums;

        Builder(int width, int keys, int expected) {
            this.width = width;
            ends = new int[keys];
            sums = new double[width * expected];
        }

        /** Where a key's {@link #sums} begin. It may replace that array. */
        int find(int key) {
            int end = ends[key];
            return (end > 0 ? end : open(key)) - width;
        }

        double[] sums() {
            return sums;
        }

        private int open(int key) {
            used.add(key);
            ends[key] = used.size() * width;
            if (ends[key] > sums.length) {
                sums = Arrays.copyOf(sums, 2 * ends[key]);
            }
            return ends[key];
        }

        private void add(SparseSums other) {
            for (int entry = 0; entry < other.size(); entry++) {
                int at = find(other.key[entry]);
                for (int k = 0; k < width; k++) {
                    sums[at + k] += other.value[entry * width + k];
                }
            }
        }

        SparseSums build() {
            return rounded(width, used.toIntArray(), sums);
        }
    }
}
