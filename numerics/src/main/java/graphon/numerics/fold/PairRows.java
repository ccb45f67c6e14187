package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.basis.SplineTable;
import graphon.numerics.intake.Observations;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * R_lm = Σ_j B_l(u - u_j) F_m(x - X_j), summed particle by particle, for several rows of one place u at a time. The forces
 * are first added up by lag, four terms for each particle; then one vectorised pass applies B to all the rows. Cost: O(n)
 * a row.
 */
final class PairRows {
    private static final int AT_ONCE = 32;

    private final LagBasis lag;

    private final SplineTable table;
    private final FreeColumns free;
    private final int dimension;
    private final int width;
    private final int length;
    private final Separations separations;
    private final double[] asked;

    /** By row, axis and m. */
    private final LagSums sums;

    /** The cells of the lags met at this place, and by cell their sums of F by row, axis and m. */
    private final IntArrayList cells = new IntArrayList();

    private final float[] @Nullable [] byCell = new float[LagBasis.CELLS][];
    /** Those sums in the order of {@code cells}, kept for the next place. */
    private final List<float[]> byLag = new ArrayList<>();

    /** The last company's places, which seldom change, and the sums of the lag to each. */
    private float[] company = {};

    private float[][] bySource = {};

    private double place;
    private int count;
    private int given;

    PairRows(Grid grid) {
        lag = grid.lag();
        ForceBasis force = grid.force();
        free = new FreeColumns(grid);
        dimension = grid.layout().dimension();

        table = force.table();
        width = table.width();
        separations = new Separations(force);
        asked = new double[AT_ONCE * dimension];
        length = AT_ONCE * dimension * width;
        sums = new LagSums(lag, length, width, force.count());
    }

    /** Every row that was asked for must have been taken. */
    void moveTo(double other) {
        place = other;
        cells.forEach(cell -> byCell[cell] = null);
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
        separations.measure(states, offset, present.state, present.size());
        for (int axis = 0; axis < dimension; axis++) {
            table.add(separations.arguments, separations.factors[axis], bySource, (count * dimension + axis) * width);
        }
        System.arraycopy(states, offset, asked, count++ * dimension, dimension);
    }

    /** Writes the next rows that were asked for, one for each axis. The rate column is left at zero. */
    void next(float[][] out) {
        if (given == 0) {
            applyLags();
        }
        for (int axis = 0; axis < dimension; axis++) {
            sums.write((given * dimension + axis) * width, out[axis]);
        }
        free.write(place, asked, given * dimension, out);
        if (++given == count) {
            given = 0;
            count = 0;
        }
    }

    private void meet(Observations present) {
        if (company.length != present.size()) {
            company = new float[present.size()];
            bySource = new float[company.length][];
        }
        System.arraycopy(present.place, 0, company, 0, company.length);
        for (int j = 0; j < company.length; j++) {
            int cell = lag.cell(place, company[j]);
            float[] known = byCell[cell];
            bySource[j] = known != null ? known : open(cell);
        }
    }

    private float[] open(int cell) {
        if (cells.size() == byLag.size()) {
            byLag.add(new float[length]);
        }
        float[] sum = byLag.get(cells.size());
        byCell[cell] = sum;
        cells.add(cell);
        return sum;
    }

    private void applyLags() {
        int used = count * dimension * width;
        sums.begin(0, used);
        for (int number = 0; number < cells.size(); number++) {
            sums.add(byLag.get(number), cells.getInt(number));
            Arrays.fill(byLag.get(number), 0, used, 0);
        }
    }
}
