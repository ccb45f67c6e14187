package graphon.numerics.fold;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums outer products, Σ scale · left · rightᵀ. This is the hot loop: size² / 2 multiplications a row for the lower
 * triangle, less those of zero entries on the left. Four rows go together, in floats, in the one loop shape that the
 * JIT vectorises; the floats spill into doubles before their rounding adds up.
 */
final class Products {
    private static final int GROUP = 4;

    /** So many rows wait, and are then added while the sums are in the processor's cache. */
    private static final int WAITING = 4 * GROUP;

    private static final int SPILL_AFTER = 2048;

    /** A vectorised loop takes one turn alone and then whole aligned vectors, which this start and length leave it. */
    private static final int START = 11;

    private static final int VECTOR = 16;
    private static final int STRIDE = VECTOR / 2;

    private final int size;
    private final boolean symmetric;
    private float[][] recent = {};
    private final boolean[] used;
    private final double[] @Nullable [] total;
    private float[][] left = {};
    private float[][] right = {};
    private int waiting;
    private int rows;

    /** With {@code symmetric}, the caller vouches that the whole sum is, and only its lower triangle is made. */
    Products(int size, boolean symmetric) {
        this.size = size;
        this.symmetric = symmetric;
        used = new boolean[size];
        total = new double[size][];
    }

    private static int padded(int length) {
        return START + 1 + (length + VECTOR - 2) / VECTOR * VECTOR;
    }

    private int length(int a) {
        return symmetric ? a + 1 : size;
    }

    void add(double scale, float[] leftRow, float[] rightRow) {
        if (recent.length == 0) {
            makeRoom();
        }
        scale(left[waiting], (float) scale, leftRow);
        System.arraycopy(rightRow, 0, right[waiting], START, size);
        if (++waiting == WAITING) {
            multiply();
        }
    }

    /** Ends the sum, and begins another. */
    Sums finish() {
        while (waiting % GROUP > 0) {
            Arrays.fill(left[waiting++], 0);
        }
        multiply();
        float[][] sums = new float[size][];
        for (int a = 0; a < size; a++) {
            sums[a] = used[a] ? drain(a, recent[a]) : Sums.zeros(length(a));
            used[a] = false;
        }
        rows = 0;
        return new Sums(sums);
    }

    private float[] drain(int a, float[] part) {
        float[] sum = Arrays.copyOfRange(part, START, START + length(a));
        Arrays.fill(part, 0);
        double[] spilt = total[a];
        for (int b = 0; spilt != null && b < sum.length; b++) {
            sum[b] = (float) (sum[b] + spilt[b]);
        }
        total[a] = null;
        return sum;
    }

    static void addScaled(float[] sum, float scale, float[] row) {
        addScaled(sum, scale, row, 0, sum.length);
    }

    static void addScaled(float[] sum, float scale, float[] row, int from, int to) {
        for (int a = from; a < to; a++) {
            sum[a] += scale * row[a];
        }
    }

    private static void scale(float[] scaled, float factor, float[] row) {
        for (int a = 0; a < scaled.length; a++) {
            scaled[a] = factor * row[a];
        }
    }

    private void multiply() {
        for (int first = 0; first < waiting; first += GROUP) {
            multiply(first);
        }
        rows += waiting;
        waiting = 0;
        if (rows >= SPILL_AFTER) {
            spill();
        }
    }

    private void multiply(int first) {
        float[] l0 = left[first];
        float[] l1 = left[first + 1];
        float[] l2 = left[first + 2];
        float[] l3 = left[first + 3];
        float[] r0 = right[first];
        float[] r1 = right[first + 1];
        float[] r2 = right[first + 2];
        float[] r3 = right[first + 3];
        // The shortest lags are zero in every row, where no two particles are so near.
        int from = START;
        while (from + STRIDE < r0.length && areZero(r0, r1, r2, r3, from)) {
            from += STRIDE;
        }
        for (int a = 0; a < recent.length; a++) {
            float c0 = l0[a];
            float c1 = l1[a];
            float c2 = l2[a];
            float c3 = l3[a];
            if (Math.abs(c0) + Math.abs(c1) + Math.abs(c2) + Math.abs(c3) > 0) {
                used[a] = true;
                addFour(recent[a], c0, c1, c2, c3, r0, r1, r2, r3, from);
            }
        }
    }

    private static boolean areZero(float[] r0, float[] r1, float[] r2, float[] r3, int from) {
        for (int b = from; b < from + STRIDE; b++) {
            if (r0[b] != 0 || r1[b] != 0 || r2[b] != 0 || r3[b] != 0) {
                return false;
            }
        }
        return true;
    }

    private static void addFour(
            float[] sum,
            float c0,
            float c1,
            float c2,
            float c3,
            float[] r0,
            float[] r1,
            float[] r2,
            float[] r3,
            int from) {
        for (int b = from; b < sum.length; b++) {
            sum[b] += c0 * r0[b] + c1 * r1[b] + c2 * r2[b] + c3 * r3[b];
        }
    }

    /** Made one after another, and with these lengths, the rows are all aligned alike. */
    private void makeRoom() {
        left = new float[WAITING][size];
        recent = new float[size][];
        right = new float[WAITING][padded(size)];
        Arrays.setAll(recent, a -> new float[padded(length(a))]);
    }

    private void spill() {
        for (int a = 0; a < size; a++) {
            float[] from = recent[a];
            if (used[a]) {
                double[] to = total[a] == null ? new double[length(a)] : total[a];
                for (int b = 0; b < to.length; b++) {
                    to[b] += from[START + b];
                }
                total[a] = to;
                Arrays.fill(from, 0);
            }
        }
        rows = 0;
    }
}
