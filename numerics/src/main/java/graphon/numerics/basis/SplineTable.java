package graphon.numerics.basis;

import java.util.stream.IntStream;

/**
 * Splines as straight lines between a thousand points of [-1, 1], for the loop over pairs. Their knots must be among
 * those points. The values are within a part in 10⁴, and exact for a combination that is a straight line.
 */
public final class SplineTable {
    private static final int CELLS = 1000;

    private final int width;

    /** By cell, with one more at each end for all that lies beyond: the first of its four consecutive functions. */
    private final byte[] firsts = new byte[CELLS + 2];

    /** By cell and function: its line's value at zero, and its slope. */
    private final float[] lines = new float[firsts.length * 2 * Splines.WIDTH];

    SplineTable(Splines splines) {
        int count = splines.count();
        int widest = count;
        double[] left = splines.values(start(0));
        for (int cell = 0; cell < firsts.length; cell++) {
            double[] right = splines.values(start(cell + 1));
            double[] middle = splines.values((start(cell) + start(cell + 1)) / 2);
            int first = cell > 0 && holdsAll(middle, firsts[cell - 1]) ? firsts[cell - 1] : first(middle);
            firsts[cell] = (byte) first;
            widest = Math.max(widest, first + Splines.WIDTH);
            for (int k = 0; k < Splines.WIDTH; k++) {
                int function = (first + k) % count;
                double slope = (right[function] - left[function]) * CELLS / 2;
                lines[2 * (cell * Splines.WIDTH + k)] = (float) (left[function] - slope * start(cell));
                lines[2 * (cell * Splines.WIDTH + k) + 1] = (float) slope;
            }
            left = right;
        }
        width = widest;
    }

    private static double start(int cell) {
        return (cell - 1) * 2.0 / CELLS - 1;
    }

    private static int first(double[] values) {
        return IntStream.range(0, values.length)
                .filter(first -> holdsAll(values, first))
                .findFirst()
                .orElseThrow();
    }

    /** Whether the four functions from one on, the way round, have all the values that are not zero. */
    private static boolean holdsAll(double[] values, int first) {
        boolean all = true;
        for (int k = Splines.WIDTH; k < values.length; k++) {
            all &= Math.abs(values[(first + k) % values.length]) < 1e-11;
        }
        return all;
    }

    /** How many entries {@link #add} may reach. Where splines repeat, those past their number belong to the first again. */
    public int width() {
        return width;
    }

    /** Adds the splines' values at each {@code x[j]}, times {@code weights[j]}, to the entries {@code sums[j][offset ...]}. */
    public void add(float[] x, float[] weights, float[][] sums, int offset) {
        float[] table = lines;
        for (int j = 0; j < sums.length; j++) {
            float z = x[j];
            int cell = Math.max(0, Math.min(CELLS + 1, (int) (z * (CELLS / 2f) + (CELLS / 2f + 1))));
            int line = cell * 2 * Splines.WIDTH;
            int at = offset + firsts[cell];
            float[] sum = sums[j];
            float weight = weights[j];
            float weighted = weight * z;
            // With the two ends first, the compiler checks no other index.
            float fourth = weighted * table[line + 7] + weight * table[line + 6];
            float first = weight * table[line] + weighted * table[line + 1];
            sum[at + 3] += fourth;
            sum[at] += first;
            sum[at + 1] += weight * table[line + 2] + weighted * table[line + 3];
            sum[at + 2] += weight * table[line + 4] + weighted * table[line + 5];
        }
    }
}
