package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.basis.Splines;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Mesh;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * R_lm = Σ_j B_l(u - u_j) F_m(x - X_j) for many particles: they are binned on a mesh, the sum is taken first over
 * states and then over labels at the nodes that are asked for, and rows between nodes are interpolated. Nodes are
 * worked out a line at a time, along the state's first axis, so that the sum over labels is vectorised. Cost: O(n) and
 * a part that does not depend on n.
 */
final class MeshField {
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

    /** Of the last line that was worked out: R, by l, then by x, axis and m. */
    private final float[][] sums;

    private final float[] @Nullable [][] nodeRows;
    private final Deque<float[][]> spare = new ArrayDeque<>();
    private final int[] corners;
    private final double[] weights;

    MeshField(Grid grid, Frame frame, Mesh mesh, FreeColumns free) {
        this.grid = grid;
        this.free = free;
        dimension = grid.layout().dimension();
        perNode = dimension * grid.force().count();
        this.mesh = mesh;
        states = mesh.states();
        corners = new int[mesh.corners()];
        weights = new double[mesh.corners()];
        nodeRows = new float[mesh.nodes()][][];
        pulls = new float[mesh.stateNodes / mesh.line()][][];
        sums = new float[grid.lag().count()][mesh.line() * perNode];
        mass = new double[mesh.stateNodes][];
        double[] binned = mesh.sharpened(frame.mass(mesh));
        for (int node = 0; node < binned.length; node++) {
            if (binned[node] != 0) {
                int state = node % mesh.stateNodes;
                mass[state] = mass[state] == null ? new double[mesh.labelNodes] : mass[state];
                mass[state][node / mesh.stateNodes] = binned[node];
            }
        }
    }

    /** Writes the rows (see {@link Grid}) of the state {@code at[offset ...]}, one for each axis, with a rate of zero. */
    void rows(double place, double[] at, int offset, float[][] out) {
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
        return rows != null ? rows : makeLine(node);
    }

    /** Lets a label node's rows be written over by others, while they are still in the cache. */
    void forget(int label) {
        for (int node = label * mesh.stateNodes; node < (label + 1) * mesh.stateNodes; node++) {
            if (nodeRows[node] != null) {
                spare.push(nodeRows[node]);
                nodeRows[node] = null;
            }
        }
    }

    /** Makes a node's rows, and with them those of its line's other nodes that have any mass. */
    private float[][] makeLine(int node) {
        int label = node / mesh.stateNodes;
        int start = node - node % mesh.line();
        int from = 0;
        int to = mesh.line();
        while (start + from < node && !isWanted(start + from)) {
            from++;
        }
        while (start + to - 1 > node && !isWanted(start + to - 1)) {
            to--;
        }
        sumOverLabels(label, pull(node % mesh.stateNodes / mesh.line()), from * perNode, to * perNode);
        for (int other = start + from; other < start + to; other++) {
            if (other != node && isWanted(other)) {
                makeRows(other);
            }
        }
        return makeRows(node);
    }

    private boolean isWanted(int node) {
        double[] byLabel = mass[node % mesh.stateNodes];
        return nodeRows[node] == null && byLabel != null && byLabel[node / mesh.stateNodes] != 0;
    }

    private void sumOverLabels(int label, float[][] pull, int from, int to) {
        LagBasis lag = grid.lag();
        for (float[] sum : sums) {
            Arrays.fill(sum, from, to, 0);
        }
        for (int v = 0; v < mesh.labelNodes; v++) {
            LagSums.add(pull[v], lag, lag.cell(mesh.place(label), mesh.place(v)), sums, from, to);
        }
    }

    private float[][] makeRows(int node) {
        int forces = perNode / dimension;
        float[][] rows = spare.isEmpty() ? new float[dimension][grid.columns()] : spare.pop();
        for (int axis = 0; axis < dimension; axis++) {
            Arrays.fill(rows[axis], grid.pairs(), grid.columns(), 0);
            int first = node % mesh.line() * perNode + axis * forces;
            for (int l = 0; l < sums.length; l++) {
                System.arraycopy(sums[l], first, rows[axis], l * forces, forces);
            }
        }
        free.write(mesh.place(node / mesh.stateNodes), states, node % mesh.stateNodes * dimension, rows);
        nodeRows[node] = rows;
        return rows;
    }

    private float[][] pull(int line) {
        if (pulls[line] == null) {
            float[][] byLabel = new float[mesh.labelNodes][mesh.line() * perNode];
            float[] forces = new float[mesh.line() * perNode];
            for (int source = 0; source < mass.length; source++) {
                double[] masses = mass[source];
                if (masses != null) {
                    writeForces(line, source, forces);
                    for (int v = 0; v < masses.length; v++) {
                        if (masses[v] != 0) {
                            Products.addScaled(byLabel[v], (float) masses[v], forces);
                        }
                    }
                }
            }
            pulls[line] = byLabel;
        }
        return pulls[line];
    }

    /** F_m(x - y) from one state node y to a line's nodes, by x, axis and m. */
    private void writeForces(int line, int source, float[] forces) {
        ForceBasis force = grid.force();
        Splines splines = force.splines();
        double[] values = new double[Splines.WIDTH];
        double[] direction = new double[dimension];
        Arrays.fill(forces, 0);
        for (int x = 0; x < mesh.line(); x++) {
            int target = line * mesh.line() + x;
            int handle = splines.evaluate(
                    force.argument(states, target * dimension, states, source * dimension, direction), values);
            for (int k = 0; k < Splines.WIDTH; k++) {
                int at = x * perNode + splines.function(handle, k);
                for (int axis = 0; axis < dimension; axis++) {
                    forces[at + axis * splines.count()] += (float) (direction[axis] * values[k]);
                }
            }
        }
    }
}
