package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.basis.Splines;
import graphon.numerics.intake.Observations;

/** R_lm = Σ_j B_l(u - u_j) F_m(x - X_j), summed particle by particle: twelve terms for each, so O(n) a row. */
final class PairField implements Field {
    private final Grid grid;
    private final Observations present;
    private final RowWriter writer;
    private final double[] values = new double[Splines.WIDTH];
    private final double[] direction;

    PairField(Grid grid, Observations present, RowWriter writer) {
        this.grid = grid;
        this.present = present;
        this.writer = writer;
        direction = new double[present.dimension];
    }

    @Override
    public void rows(double place, double[] states, int offset, float[][] out) {
        LagBasis lag = grid.lag();
        ForceBasis force = grid.force();
        Splines splines = force.splines();
        int forces = splines.count();
        int dimension = present.dimension;
        for (int j = 0; j < present.size(); j++) {
            int handle =
                    splines.evaluate(force.argument(states, offset, present.state, j * dimension, direction), values);
            int cell = lag.cell(place, present.place[j]);
            int base = lag.first(cell) * forces;
            for (int axis = 0; axis < dimension; axis++) {
                double[] sums = writer.pairs[axis];
                double near = direction[axis] * lag.weight(cell, 0);
                double middle = direction[axis] * lag.weight(cell, 1);
                double far = direction[axis] * lag.weight(cell, 2);
                for (int k = 0; k < Splines.WIDTH; k++) {
                    int at = base + splines.function(handle, k);
                    sums[at] += near * values[k];
                    sums[at + forces] += middle * values[k];
                    sums[at + 2 * forces] += far * values[k];
                }
            }
        }
        writer.write(place, states, offset, out);
    }
}
