package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.basis.SplineTable;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Wrap;
import java.util.Arrays;

/** R_lm = Σ_j B_l(u - u_j) F_m(x - X_j), summed particle by particle: twelve terms for each, so O(n) a row. */
final class PairField implements Field {
    private final Grid grid;
    private final Observations present;
    private final FreeColumns free;
    private final double[] direction;

    PairField(Grid grid, Observations present, FreeColumns free) {
        this.grid = grid;
        this.present = present;
        this.free = free;
        direction = new double[present.dimension];
    }

    @Override
    public void rows(double place, double[] states, int offset, float[][] out) {
        for (float[] row : out) {
            Arrays.fill(row, 0);
        }
        LagBasis lag = grid.lag();
        ForceBasis force = grid.force();
        SplineTable table = force.table();
        Wrap wrap = force.wrap();
        double perReach = 1 / force.reach();
        for (int j = 0; j < present.size() && out.length == 1; j++) {
            int cell = lag.cell(place, present.place[j]);
            table.addThrice(
                    wrap.move(states[offset] - present.state[j]) * perReach,
                    out[0],
                    lag.first(cell),
                    lag.weight(cell, 0),
                    lag.weight(cell, 1),
                    lag.weight(cell, 2));
        }
        for (int j = 0; j < present.size() && out.length > 1; j++) {
            double z = force.argument(states, offset, present.state, j * out.length, direction);
            int cell = lag.cell(place, present.place[j]);
            for (int axis = 0; axis < out.length; axis++) {
                float along = (float) direction[axis];
                table.addThrice(
                        z,
                        out[axis],
                        lag.first(cell),
                        along * lag.weight(cell, 0),
                        along * lag.weight(cell, 1),
                        along * lag.weight(cell, 2));
            }
        }
        free.write(place, states, offset, out);
    }
}
