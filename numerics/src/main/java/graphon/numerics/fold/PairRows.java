package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.basis.SplineTable;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Wrap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * R_lm = Σ_j B_l(u - u_j) F_m(x - X_j), summed particle by particle, for several rows of one place u at a time. The forces
 * are first added up by lag, four terms for each particle; then one vectorised pass applies B to all the rows. Cost: O(n)
 * a row.
 */
final class PairRows {
    private static final int AT_ONCE = 32;

    private final Grid grid;
    private final LagBasis lag;
    private final ForceBasis force;
    private final FreeColumns free;
    private final int dimension;
    private final int forces;
    private final int width;
    private final double[] direction;
    private final double[] asked;

    /** By l, then by row, axis and m. */
    private final float[][] sums;

    /** The lags met at this place, by their cell, and their sums of F by row, axis and m. */
    private final Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();

    private final IntArrayList cells = new IntArrayList();
    private final List<float[]> byLag = new ArrayList<>();

    /** The last company's places, which seldom change, and the sums of the lag to each. */
    private float[] company = {};

    private float[][] bySource = {};
    private double place;
    private int count;
    private int given;

    PairRows(Grid grid) {
        this.grid = grid;
        lag = grid.lag();
        force = grid.force();
        free = new FreeColumns(grid);
        dimension = grid.layout().dimension();
        forces = force.count();
        width = force.table().width();
        direction = new double[dimension];
        asked = new double[AT_ONCE * dimension];
        sums = new float[lag.count()][AT_ONCE * dimension * width];
        numbers.defaultReturnValue(-1);
    }

    /** Every row that was asked for must have been taken. */
    void moveTo(double other) {
        place = other;
        numbers.clear();
        cells.clear();
        company = new float[0];
    }

    /** How many more rows may be asked for, before all are taken. */
    int room() {
        return AT_ONCE - count;
    }

    /** Asks for the rows of the state {@code states[offset ...]} among some particles. */
    void ask(Observations present, double[] states, int offset) {
        if (!Arrays.equals(company, 0, company.length, present.place, 0, present.size())) {
            meet(present);
        }
        int column = count * dimension * width;
        if (dimension == 1) {
            addOnLine(present, states[offset], column);
        } else {
            addInSpace(present, states, offset, column);
        }
        System.arraycopy(states, offset, asked, count++ * dimension, dimension);
    }

    /** Writes the next rows that were asked for, one for each axis. The rate column is left at zero. */
    void next(float[][] out) {
        if (given == 0) {
            applyLags();
        }
        for (int axis = 0; axis < dimension; axis++) {
            int from = (given * dimension + axis) * width;
            float[] row = out[axis];
            for (int l = 0; l < sums.length; l++) {
                System.arraycopy(sums[l], from, row, l * forces, forces);
            }
            for (int m = forces; m < width; m++) {
                for (int l = 0; l < sums.length; l++) {
                    row[l * forces + m - forces] += sums[l][from + m];
                }
            }
            Arrays.fill(out[axis], grid.pairs(), out[axis].length, 0);
        }
        free.write(place, asked, given * dimension, out);
        if (++given == count) {
            given = 0;
            count = 0;
        }
    }

    private void meet(Observations present) {
        company = Arrays.copyOf(present.place, present.size());
        bySource = new float[company.length][];
        for (int j = 0; j < company.length; j++) {
            int cell = lag.cell(place, company[j]);
            int number = numbers.get(cell);
            if (number < 0) {
                number = cells.size();
                numbers.put(cell, number);
                cells.add(cell);
            }
            if (number == byLag.size()) {
                byLag.add(new float[sums[0].length]);
            }
            bySource[j] = byLag.get(number);
        }
    }

    private void addOnLine(Observations present, double state, int column) {
        SplineTable table = force.table();
        Wrap wrap = force.wrap();
        double perReach = 1 / force.reach();
        double[] others = present.state;
        float[][] targets = bySource;
        for (int j = 0; j < targets.length; j++) {
            table.add((float) (wrap.move(state - others[j]) * perReach), 1, targets[j], column);
        }
    }

    private void addInSpace(Observations present, double[] states, int offset, int column) {
        SplineTable table = force.table();
        for (int j = 0; j < bySource.length; j++) {
            float z = (float) force.argument(states, offset, present.state, j * dimension, direction);
            for (int axis = 0; axis < dimension; axis++) {
                table.add(z, (float) direction[axis], bySource[j], column + axis * width);
            }
        }
    }

    private void applyLags() {
        int used = count * dimension * width;
        for (float[] sum : sums) {
            Arrays.fill(sum, 0, used, 0);
        }
        for (int number = 0; number < cells.size(); number++) {
            int cell = cells.getInt(number);
            float[] pulls = byLag.get(number);
            for (int k = 0; k < LagBasis.WIDTH; k++) {
                Products.addScaled(sums[lag.first(cell) + k], lag.weight(cell, k), pulls, 0, used);
            }
            Arrays.fill(pulls, 0, used, 0);
        }
    }
}
