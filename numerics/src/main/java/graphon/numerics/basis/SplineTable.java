package graphon.numerics.basis;

/**
 * Splines as straight lines between a thousand points of [-1, 1], for the loop over pairs. Their knots must be among
 * those points. The values are within a part in 10⁴, and exact for a combination that is a straight line.
 */
public final class SplineTable {
    private static final int CELLS = 1000;

    private final int count;

    /** By cell, with one more at each end for all that lies beyond: each function's number, value and slope. */
    private final int[] functions = new int[(CELLS + 2) * Splines.WIDTH];

    private final float[] lines = new float[2 * functions.length];

    SplineTable(Splines splines) {
        count = splines.count();
        double[] middle = new double[Splines.WIDTH];
        double[] left = splines.values(start(0));
        for (int cell = 0; cell < CELLS + 2; cell++) {
            double[] right = splines.values(start(cell + 1));
            int handle = splines.evaluate((start(cell) + start(cell + 1)) / 2, middle);
            for (int k = 0; k < Splines.WIDTH; k++) {
                int at = cell * Splines.WIDTH + k;
                functions[at] = splines.function(handle, k);
                if (middle[k] != 0) {
                    lines[2 * at] = (float) left[functions[at]];
                    lines[2 * at + 1] = (float) (right[functions[at]] - left[functions[at]]);
                }
            }
            left = right;
        }
    }

    private static double start(int cell) {
        return (cell - 1) * 2.0 / CELLS - 1;
    }

    /** Adds the splines' values at x, times each of three weights, to three consecutive groups of a row's columns. */
    public void addThrice(double x, float[] row, int group, float first, float second, float third) {
        double position = (x + 1) * (CELLS / 2.0) + 1;
        int cell = Math.max(0, Math.min(CELLS + 1, (int) position));
        float t = (float) (position - cell);
        int at = cell * Splines.WIDTH;
        int base = group * count;
        add(row, base + functions[at], lines[2 * at] + t * lines[2 * at + 1], first, second, third);
        add(row, base + functions[at + 1], lines[2 * at + 2] + t * lines[2 * at + 3], first, second, third);
        add(row, base + functions[at + 2], lines[2 * at + 4] + t * lines[2 * at + 5], first, second, third);
        add(row, base + functions[at + 3], lines[2 * at + 6] + t * lines[2 * at + 7], first, second, third);
    }

    private void add(float[] row, int at, float value, float first, float second, float third) {
        row[at] += first * value;
        row[at + count] += second * value;
        row[at + 2 * count] += third * value;
    }
}
