package graphon.numerics.fold;

import graphon.numerics.Matrices;
import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.basis.Splines;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Observations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * R_lm = Σ_j B_l(u - u_j) F_m(x - X_j) for many particles: they are binned on a mesh, the sum is taken first over
 * states and then over labels at the nodes that are asked for, and rows between nodes are interpolated. Cost: O(n) and
 * a part that does not depend on n.
 */
final class MeshField implements Field {
    final Mesh mesh;

    private final Grid grid;
    private final RowWriter writer;
    private final int dimension;
    private final double[] states;

    /** By state node, then label node; null where a state node is empty. */
    private final double[] @Nullable [] mass;

    /** By state node: Σ_y mass(v, y) F_m(x - y), by axis and m, then by label node v. */
    private final double[] @Nullable [][] pulls;

    private final float[] @Nullable [][] nodeRows;
    private final int[] corners;
    private final double[] weights;

    MeshField(Grid grid, Frame frame, RowWriter writer) {
        Observations present = frame.present();
        this.grid = grid;
        this.writer = writer;
        dimension = present.dimension;
        mesh = new Mesh(grid.layout(), frame);
        states = mesh.states();
        corners = new int[mesh.corners()];
        weights = new double[mesh.corners()];
        pulls = new double[mesh.stateNodes][][];
        nodeRows = new float[mesh.labelNodes * mesh.stateNodes][][];
        mass = new double[mesh.stateNodes][];
        double[] binned = bin(present);
        for (int node = 0; node < binned.length; node++) {
            if (binned[node] != 0) {
                int state = node % mesh.stateNodes;
                mass[state] = mass[state] == null ? new double[mesh.labelNodes] : mass[state];
                mass[state][node / mesh.stateNodes] = binned[node];
            }
        }
    }

    private double[] bin(Observations present) {
        double[] binned = new double[nodeRows.length];
        for (int at = 0; at < present.size(); at++) {
            mesh.locate(present.place[at], present.state, at * dimension, corners, weights);
            for (int k = 0; k < corners.length; k++) {
                binned[corners[k]] += weights[k];
            }
        }
        return binned;
    }

    @Override
    public void rows(double place, double[] at, int offset, float[][] out) {
        mesh.locate(place, at, offset, corners, weights);
        for (int axis = 0; axis < dimension; axis++) {
            Arrays.fill(out[axis], 0);
            for (int k = 0; k < corners.length; k++) {
                Products.addScaled(out[axis], (float) weights[k], nodeRows(corners[k])[axis]);
            }
        }
    }

    /** The rows at a node, by axis. */
    float[][] nodeRows(int node) {
        if (nodeRows[node] == null) {
            int state = node % mesh.stateNodes;
            double place = mesh.place(node / mesh.stateNodes);
            sumOverLabels(place, pull(state));
            nodeRows[node] = new float[dimension][grid.columns()];
            writer.write(place, states, state * dimension, nodeRows[node]);
        }
        return nodeRows[node];
    }

    private void sumOverLabels(double place, double[][] pull) {
        LagBasis lag = grid.lag();
        int forces = grid.force().count();
        for (int v = 0; v < mesh.labelNodes; v++) {
            int cell = lag.cell(place, mesh.place(v));
            int base = lag.first(cell) * forces;
            double near = lag.weight(cell, 0);
            double middle = lag.weight(cell, 1);
            double far = lag.weight(cell, 2);
            for (int axis = 0; axis < dimension; axis++) {
                double[] sums = writer.pairs[axis];
                for (int m = 0; m < forces; m++) {
                    double value = pull[axis * forces + m][v];
                    sums[base + m] += near * value;
                    sums[base + forces + m] += middle * value;
                    sums[base + 2 * forces + m] += far * value;
                }
            }
        }
    }

    private double[][] pull(int target) {
        if (pulls[target] == null) {
            ForceBasis force = grid.force();
            Splines splines = force.splines();
            double[][] pull = new double[dimension * force.count()][mesh.labelNodes];
            double[] values = new double[Splines.WIDTH];
            double[] direction = new double[dimension];
            for (int source = 0; source < mass.length; source++) {
                if (mass[source] != null) {
                    double z = force.argument(states, target * dimension, states, source * dimension, direction);
                    int handle = splines.evaluate(z, values);
                    for (int axis = 0; axis < dimension; axis++) {
                        for (int k = 0; k < Splines.WIDTH; k++) {
                            double[] sum = pull[axis * force.count() + splines.function(handle, k)];
                            Matrices.addScaled(sum, direction[axis] * values[k], mass[source]);
                        }
                    }
                }
            }
            pulls[target] = pull;
        }
        return pulls[target];
    }
}
