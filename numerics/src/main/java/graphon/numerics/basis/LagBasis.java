package graphon.numerics.basis;

import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;

/**
 * The functions B_l in g(lag) = Σ g_l B_l(lag): quadratic splines whose knots are one label apart near lag zero and
 * wider further out. A directed basis has one set for each sign of the lag. Values come from a table, at O(1).
 */
public final class LagBasis {
    /** How many functions can be non-zero at one lag. They are consecutive. */
    public static final int WIDTH = 3;

    /** The number of intervals into which a mesh cuts the labels. No knots are finer where one is used. */
    public static final int MESH_INTERVALS = 64;

    private static final int CELLS_PER_UNIT = 1 << 13;

    /** Every {@link #cell} is below this. */
    public static final int CELLS = 2 * CELLS_PER_UNIT + 1;

    private final LabelAxis axis;
    private final boolean directed;
    private final boolean meshed;
    private final double finest;
    private final int side;
    private final double[] nodes;
    private final int[] first = new int[CELLS];
    private final float[] weights = new float[first.length * WIDTH];

    public LagBasis(LabelAxis axis, boolean directed, boolean meshed) {
        this.axis = axis;
        this.directed = directed;
        this.meshed = meshed;
        double mesh = 1.0 / MESH_INTERVALS;
        finest = meshed ? mesh : Math.clamp(axis.spacing(), 1.0 / Layout.FEW, mesh);
        double[] knots = knots();
        nodes = new double[knots.length + 1];
        Arrays.setAll(nodes, k -> (knots[Math.max(0, k - 1)] + knots[Math.min(k, knots.length - 1)]) / 2);
        Splines splines = Splines.open(knots, 2);
        side = splines.count();
        double[] values = new double[Splines.WIDTH];
        for (int cell = 0; cell < first.length; cell++) {
            double lag = axis.offset(0, (cell - CELLS_PER_UNIT) / (double) CELLS_PER_UNIT);
            int handle = splines.evaluate(Math.min(Math.abs(lag), axis.reach() - 1e-9), values);
            first[cell] = splines.function(handle, 0) + (directed && lag < 0 ? side : 0);
            for (int k = 0; k < WIDTH; k++) {
                weights[cell * WIDTH + k] = (float) values[k];
            }
        }
    }

    record Saved(LabelAxis axis, boolean directed, boolean meshed) {}

    LagBasis(Saved saved) {
        this(saved.axis, saved.directed, saved.meshed);
    }

    Saved save() {
        return new Saved(axis, directed, meshed);
    }

    private double[] knots() {
        DoubleArrayList knots = new DoubleArrayList();
        double lag = 0;
        for (; lag < axis.reach() - finest / 2; lag += Math.min(Math.max(finest, lag / 4), widest(lag))) {
            knots.add(lag);
        }
        knots.add(lag);
        double stretch = axis.reach() / lag;
        return knots.doubleStream().map(knot -> knot * stretch).toArray();
    }

    private double widest(double lag) {
        return axis.ring() ? 0.028 : 0.035 + 0.035 * lag;
    }

    public int count() {
        return directed ? 2 * side : side;
    }

    public boolean directed() {
        return directed;
    }

    /** One lag for each function of a side. A curve's values there fix its coefficients. */
    public double[] nodes() {
        return nodes.clone();
    }

    /** The distance between the first knots: no shorter feature of g can be seen. */
    public double finest() {
        return finest;
    }

    /** A handle for the lag u - v between the place u of a particle and the place v of one that acts on it. Lags with the same values share one. */
    public int cell(double u, double v) {
        int cell = (int) ((u - v + 1) * CELLS_PER_UNIT + 0.5);
        int distance = Math.abs(cell - CELLS_PER_UNIT);
        return directed
                ? cell
                : CELLS_PER_UNIT + (axis.ring() ? Math.min(distance, CELLS_PER_UNIT - distance) : distance);
    }

    public int first(int cell) {
        return first[cell];
    }

    public float weight(int cell, int k) {
        return weights[cell * WIDTH + k];
    }

    public double[] values(double lag) {
        double[] values = new double[count()];
        int cell = cell(lag, 0);
        for (int k = 0; k < WIDTH; k++) {
            values[first[cell] + k] = weight(cell, k);
        }
        return values;
    }
}
