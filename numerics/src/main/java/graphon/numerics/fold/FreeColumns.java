package graphon.numerics.fold;

import graphon.numerics.basis.FreeBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.Splines;

/** Writes the free term's columns of a row. It is for one thread. */
final class FreeColumns {
    private final int first;
    private final FreeBasis free;
    private final double[] scratch = new double[Splines.WIDTH];
    private final double[] labelValues = new double[Splines.WIDTH];
    private final double[][] latest;
    private double lastPlace = Double.NaN;
    private int handle;

    FreeColumns(Grid grid) {
        free = grid.free();
        first = grid.pairs();
        latest = new double[grid.layout().dimension()][free.fields()];
    }

    /** By axis: the fields at the state {@code states[offset ...]}, to be kept. */
    double[][] fields(double[] states, int offset) {
        return fields(states, offset, new double[latest.length][free.fields()]);
    }

    private double[][] fields(double[] states, int offset, double[][] byAxis) {
        for (int axis = 0; axis < byAxis.length; axis++) {
            free.fields(states, offset, axis, scratch, byAxis[axis]);
        }
        return byAxis;
    }

    void write(double place, double[] states, int offset, float[][] out) {
        write(place, fields(states, offset, latest), out);
    }

    /** Adds the free term's columns to rows in which they are zero. */
    void write(double place, double[][] fields, float[][] out) {
        Splines labels = free.labelSplines();
        handle = place == lastPlace ? handle : labels.evaluate(place, labelValues);
        lastPlace = place;
        for (int axis = 0; axis < out.length; axis++) {
            for (int k = 0; k < Splines.WIDTH; k++) {
                int base = first + labels.function(handle, k) * fields[axis].length;
                if (labelValues[k] != 0) {
                    addFields(labelValues[k], fields[axis], out[axis], base);
                }
            }
        }
    }

    private static void addFields(double weight, double[] fields, float[] row, int first) {
        for (int q = 0; q < fields.length; q++) {
            row[first + q] += (float) (weight * fields[q]);
        }
    }
}
