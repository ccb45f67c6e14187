package graphon.numerics.fold;

import graphon.numerics.basis.FreeBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.Splines;
import java.util.Arrays;

/** Puts a row together from its interaction sums and the free term's functions. One thread uses a writer. */
final class RowWriter {
    /** The interaction columns of the row in the making, by axis. */
    final double[][] pairs;

    private final FreeBasis free;
    private final double[] scratch = new double[Splines.WIDTH];
    private final double[] labelValues = new double[Splines.WIDTH];
    private final double[] fields;

    RowWriter(Grid grid) {
        free = grid.free();
        pairs = new double[grid.layout().dimension()][grid.pairs()];
        fields = new double[free.fields()];
    }

    /** Moves {@link #pairs} into the rows, leaving it zero, and adds the free term's columns. */
    void write(double place, double[] states, int offset, float[][] out) {
        Splines labels = free.labelSplines();
        int handle = labels.evaluate(place, labelValues);
        for (int axis = 0; axis < pairs.length; axis++) {
            double[] sums = pairs[axis];
            float[] row = out[axis];
            for (int column = 0; column < sums.length; column++) {
                row[column] = (float) sums[column];
            }
            Arrays.fill(sums, 0);
            Arrays.fill(row, sums.length, row.length, 0);
            free.fields(states, offset, axis, scratch, fields);
            for (int k = 0; k < Splines.WIDTH; k++) {
                int base = sums.length + labels.function(handle, k) * fields.length;
                for (int q = 0; q < fields.length; q++) {
                    row[base + q] += (float) (labelValues[k] * fields[q]);
                }
            }
        }
    }
}
