package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import java.util.Arrays;

/**
 * Σ w r rᵀ along one particle's path, for a third of the products. Where sampling is fine a row differs little from the
 * next, so a group of them, of weight W and mean m, gives
 *
 * <pre>
 *   Σ w r rᵀ = W m mᵀ + Σ w (r - m) (r - m)ᵀ
 * </pre>
 *
 * and the small second term is taken from a sample of the groups. That is unbiased. The rates' column is summed in full,
 * since a later row knows an earlier step's noise.
 */
final class RowGroups {
    private static final int SIZE = 5;
    private static final int STRIDE = 8;

    private final Products products;
    private final int rateColumn;

    /** By axis: Σ w r over the open group. */
    private final float[][] sums;

    /** Σ w y r. */
    private final float[] rates;

    private long groups;
    private boolean drawn;
    private int size;
    private double weight;

    RowGroups(Grid grid, Products products, long seed) {
        this.products = products;
        rateColumn = grid.unknowns();
        sums = new float[grid.layout().dimension()][grid.columns()];
        rates = new float[grid.columns()];
        groups = seed;
    }

    /** Adds a step's rows, one for each axis, and leaves their rates at zero. */
    void add(double scale, float[][] rows) {
        drawn = size == 0 ? Block.isSampled(groups++, STRIDE) : drawn;
        for (int axis = 0; axis < rows.length; axis++) {
            float[] row = rows[axis];
            Products.addScaled(rates, (float) scale * row[rateColumn], row);
            row[rateColumn] = 0;
            Products.addScaled(sums[axis], (float) scale, row);
            if (drawn) {
                products.add(STRIDE * scale, row, row);
            }
        }
        weight += scale;
        if (++size == SIZE) {
            endGroup();
        }
    }

    private void endGroup() {
        for (int axis = 0; axis < sums.length && size > 0; axis++) {
            products.add((drawn ? 1 - STRIDE : 1) / weight, sums[axis], sums[axis]);
            Arrays.fill(sums[axis], 0);
        }
        size = 0;
        weight = 0;
    }

    void endPath() {
        endGroup();
        float[] rateAlone = new float[rates.length];
        rateAlone[rateColumn] = 1;
        products.add(1, rateAlone, rates);
        Arrays.fill(rates, 0);
    }
}
