package graphon.numerics.fold;

import graphon.numerics.Corners;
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
 * states and then over labels at the nodes that are asked for, and rows between nodes are interpolated. Nodes are
 * worked out a line at a time, along the state's first axis, so that the sum over labels is vectorised. Cost: O(n) and
 * a part that does not depend on n.
 */
final class MeshField implements Field {
    final Mesh mesh;

    private final Grid grid;
    private final FreeColumns free;
    private final int dimension;
    private final int perNode;
    private final double[] states;

    /** By state node, then label node; null where a state node is empty. */
    private final double[] @Nullable [] mass;

    /** By line: Σ_y mass(v, y) F_m(x - y), by label node v, then by x, axis and m. */
    private final float[] @Nullable [][] pulls;

    /** By label node and line: R, by l, then by x, axis and m. */
    private final float[] @Nullable [][] sums;

    private final float[] @Nullable [][] nodeRows;
    private final int[] corners;
    private final double[] weights;

    MeshField(Grid grid, Frame frame, FreeColumns free) {
        this.grid = grid;
        this.free = free;
        dimension = grid.layout().dimension();
        perNode = dimension * grid.force().count();
        mesh = new Mesh(grid, frame);
        states = mesh.states();
        corners = new int[mesh.corners()];
        weights = new double[mesh.corners()];
        nodeRows = new float[mesh.labelNodes * mesh.stateNodes][][];
        pulls = new float[mesh.stateNodes / mesh.line()][][];
        sums = new float[nodeRows.length / mesh.line()][][];
        mass = new double[mesh.stateNodes][];
        double[] binned = mesh.sharpened(bin(frame.present()));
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
        for (int at = 0; at < present.size() && dimension == 1; at++) {
            double position = mesh.position(present.state[at]);
            int row = mesh.row(present.place[at]);
            int state = (int) position;
            Corners.spread(
                    binned,
                    row * mesh.stateNodes + state,
                    mesh.next(row) * mesh.stateNodes + state,
                    1,
                    mesh.up(present.place[at], row),
                    position - state,
                    1);
        }
        for (int at = 0; at < present.size() && dimension > 1; at++) {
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
        float[][] rows = nodeRows[node];
        return rows != null ? rows : makeRows(node);
    }

    private float[][] makeRows(int node) {
        float[][] line = lineSums(node / mesh.line());
        int forces = perNode / dimension;
        float[][] rows = new float[dimension][];
        for (int axis = 0; axis < dimension; axis++) {
            rows[axis] = new float[grid.columns()];
            for (int l = 0; l < line.length; l++) {
                System.arraycopy(line[l], node % mesh.line() * perNode + axis * forces, rows[axis], l * forces, forces);
            }
        }
        free.write(mesh.place(node / mesh.stateNodes), states, node % mesh.stateNodes * dimension, rows);
        nodeRows[node] = rows;
        return rows;
    }

    private float[][] lineSums(int index) {
        if (sums[index] == null) {
            LagBasis lag = grid.lag();
            double place = mesh.place(index / pulls.length);
            float[][] pull = pull(index % pulls.length);
            float[][] line = new float[lag.count()][mesh.line() * perNode];
            for (int v = 0; v < mesh.labelNodes; v++) {
                int cell = lag.cell(place, mesh.place(v));
                for (int k = 0; k < LagBasis.WIDTH; k++) {
                    Products.addScaled(line[lag.first(cell) + k], lag.weight(cell, k), pull[v]);
                }
            }
            sums[index] = line;
        }
        return sums[index];
    }

    private float[][] pull(int line) {
        if (pulls[line] == null) {
            float[][] byLabel = new float[mesh.labelNodes][mesh.line() * perNode];
            for (int x = 0; x < mesh.line(); x++) {
                double[][] pull = pullAt(line * mesh.line() + x);
                for (int v = 0; v < byLabel.length; v++) {
                    for (int k = 0; k < perNode; k++) {
                        byLabel[v][x * perNode + k] = (float) pull[k][v];
                    }
                }
            }
            pulls[line] = byLabel;
        }
        return pulls[line];
    }

    private double[][] pullAt(int target) {
        ForceBasis force = grid.force();
        Splines splines = force.splines();
        double[][] pull = new double[perNode][mesh.labelNodes];
        double[] values = new double[Splines.WIDTH];
        double[] direction = new double[dimension];
        for (int source = 0; source < mass.length; source++) {
            if (mass[source] != null) {
                int handle = splines.evaluate(
                        force.argument(states, target * dimension, states, source * dimension, direction), values);
                for (int axis = 0; axis < dimension; axis++) {
                    for (int k = 0; k < Splines.WIDTH; k++) {
                        double[] sum = pull[axis * splines.count() + splines.function(handle, k)];
                        Matrices.addScaled(sum, direction[axis] * values[k], mass[source]);
                    }
                }
            }
        }
        return pull;
    }
}
