package graphon.numerics.fold;

import java.util.Arrays;

/**
 * Sums outer products, Σ scale · left · rightᵀ. This is the hot loop: size² / 2 multiplications a row for the lower
 * triangle, less those of zero entries on the left. Four rows go together, in floats, in the one loop shape that the
 * JIT vectorises; the floats spill into doubles before their rounding adds up.
 */
final class Products {
    private static final int GROUP = 4;
    private static final int SPILL_AFTER = 2048;

    private final float[][] recent;
    private final double[][] total;
    private final float[][] left;
    private final float[][] right;
    private int rows;

    /** With {@code symmetric}, the caller vouches that the whole sum is, and only its lower triangle is made. */
    Products(int size, boolean symmetric) {
        recent = new float[size][];
        total = new double[size][];
        Arrays.setAll(recent, a -> new float[symmetric ? a + 1 : size]);
        Arrays.setAll(total, a -> new double[0]);
        left = new float[GROUP][size];
        right = new float[GROUP][size];
    }

    void add(double scale, float[] leftRow, float[] rightRow) {
        float[] scaled = left[rows % GROUP];
        float factor = (float) scale;
        for (int a = 0; a < scaled.length; a++) {
            scaled[a] = factor * leftRow[a];
        }
        System.arraycopy(rightRow, 0, right[rows % GROUP], 0, scaled.length);
        if (++rows % GROUP == 0) {
            multiply();
            if (rows == SPILL_AFTER) {
                spill();
            }
        }
    }

    /** Ends the sum. */
    Sums finish() {
        if (rows % GROUP > 0) {
            for (int unused = rows % GROUP; unused < GROUP; unused++) {
                Arrays.fill(left[unused], 0);
            }
            multiply();
        }
        for (int a = 0; a < recent.length; a++) {
            for (int b = 0; b < total[a].length; b++) {
                recent[a][b] = (float) (recent[a][b] + total[a][b]);
            }
        }
        return new Sums(recent);
    }

    static void addScaled(float[] sum, float scale, float[] row) {
        for (int a = 0; a < sum.length; a++) {
            sum[a] += scale * row[a];
        }
    }

    private void multiply() {
        float[] l0 = left[0];
        float[] l1 = left[1];
        float[] l2 = left[2];
        float[] l3 = left[3];
        for (int a = 0; a < recent.length; a++) {
            if (l0[a] != 0 || l1[a] != 0 || l2[a] != 0 || l3[a] != 0) {
                addFour(recent[a], l0[a], l1[a], l2[a], l3[a], right);
            }
        }
    }

    private static void addFour(float[] sum, float c0, float c1, float c2, float c3, float[][] rows) {
        float[] r0 = rows[0];
        float[] r1 = rows[1];
        float[] r2 = rows[2];
        float[] r3 = rows[3];
        for (int b = 0; b < sum.length; b++) {
            sum[b] += c0 * r0[b] + c1 * r1[b] + c2 * r2[b] + c3 * r3[b];
        }
    }

    private void spill() {
        for (int a = 0; a < recent.length; a++) {
            float[] from = recent[a];
            double[] to = total[a].length == 0 ? new double[from.length] : total[a];
            for (int b = 0; b < from.length; b++) {
                to[b] += from[b];
            }
            total[a] = to;
            Arrays.fill(from, 0);
        }
        rows = 0;
    }
}
