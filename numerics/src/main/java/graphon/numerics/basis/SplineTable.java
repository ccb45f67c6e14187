package graphon.numerics.basis;

/**
 * Splines as straight lines between a thousand points of [-1, 1], for the loop over pairs. Their knots must be among
 * those points. The values are within a part in 10⁴, and exact for a combination that is a straight line.
 */
public final class SplineTable {
    private static final int CELLS = 1000;

    /** By cell, with one more at each end for all that lies beyond: each function's number, and its line's value at zero and slope. */
    private final int[] functions = new int[(CELLS + 2) * Splines.WIDTH];

    private final float[] lines = new float[2 * functions.length];

    SplineTable(Splines splines) {
        double[] middle = new double[Splines.WIDTH];
        double[] left = splines.values(start(0));
        for (int cell = 0; cell < CELLS + 2; cell++) {
            double[] right = splines.values(start(cell + 1));
            int handle = splines.evaluate((start(cell) + start(cell + 1)) / 2, middle);
            for (int k = 0; k < Splines.WIDTH; k++) {
                int at = cell * Splines.WIDTH + k;
                functions[at] = splines.function(handle, k);
                if (middle[k] != 0) {
                    double slope = (right[functions[at]] - left[functions[at]]) * CELLS / 2;
                    lines[2 * at] = (float) (left[functions[at]] - slope * start(cell));
                    lines[2 * at + 1] = (float) slope;
                }
            }
            left = right;
        }
    }

    private static double start(int cell) {
        return (cell - 1) * 2.0 / CELLS - 1;
    }

    /** Adds the splines' values at x, times a weight, to the entries {@code sums[first ...]}. */
    public void add(float x, float weight, float[] sums, int first) {
        int at = Splines.WIDTH * Math.max(0, Math.min(CELLS + 1, (int) (x * (CELLS / 2f) + (CELLS / 2f + 1))));
        sums[first + functions[at]] += weight * (lines[2 * at] + x * lines[2 * at + 1]);
        sums[first + functions[at + 1]] += weight * (lines[2 * at + 2] + x * lines[2 * at + 3]);
        sums[first + functions[at + 2]] += weight * (lines[2 * at + 4] + x * lines[2 * at + 5]);
        sums[first + functions[at + 3]] += weight * (lines[2 * at + 6] + x * lines[2 * at + 7]);
    }
}
