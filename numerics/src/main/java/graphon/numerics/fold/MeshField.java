package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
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

    private final Pulls pulls;

    /** Of the last line that was worked out: R, by x, axis and m. */
    private final LagSums sums;
    /** By state node: the free term's fields. */
    private final double[] @Nullable [][] fields;

    private final float[] @Nullable [][] nodeRows;
    private final Deque<float[][]> spare = new ArrayDeque<>();
    private final int[] corners;
    private final double[] weights;
    private final float[][] cornerRows;
    private int lastLabel;

    MeshField(Grid grid, Frame frame, Mesh mesh, FreeColumns free) {
        this.grid = grid;
        this.free = free;
        dimension = grid.layout().dimension();
        perNode = dimension * grid.force().count();
        this.mesh = mesh;
        states = mesh.states();
        corners = new int[mesh.corners()];
        weights = new double[mesh.corners()];
        cornerRows = new float[mesh.corners()][];
        nodeRows = new float[mesh.nodes()][][];
        ForceBasis force = grid.force();
        pulls = new Pulls(mesh, frame.mass(mesh), force, force.splines()::add, force.count());
        sums = new LagSums(grid.lag(), OuterSum.padded(mesh.line() * perNode), force.count(), force.count());
        fields = new double[mesh.stateNodes][][];
    }

    /** Writes the rows (see {@link Grid}) of the state {@code at[offset ...]}, one for each axis, with a rate of zero. It is quickest in order of place, since it forgets the label nodes that it passes. */
    void rows(double place, double[] at, int offset, float[][] out) {
        mesh.locate(place, at, offset, corners, weights);
        int label = corners[0] / mesh.stateNodes;
        for (int passed = lastLabel; passed < label; passed++) {
            forget(passed);
        }
        lastLabel = label;
        for (int axis = 0; axis < dimension; axis++) {
            for (int k = 0; k < corners.length; k++) {
                cornerRows[k] = nodeRows(corners[k])[axis];
            }
            Arrays.fill(out[axis], 0);
            Rows.addWeighted(out[axis], weights, cornerRows, corners.length);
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
        sumOverLabels(
                label,
                pulls.onLine(node % mesh.stateNodes),
                OuterSum.START + from * perNode,
                OuterSum.START + to * perNode);
        for (int other = start + from; other < start + to; other++) {
            if (other != node && isWanted(other)) {
                makeRows(other);
            }
        }
        return makeRows(node);
    }

    private boolean isWanted(int node) {
        return nodeRows[node] == null && pulls.hasMass(node);
    }

    private void sumOverLabels(int label, float[][] pull, int from, int to) {
        sums.begin(from, to);
        for (int v = 0; v < mesh.labelNodes; v++) {
            sums.add(pull[v], grid.lag().cell(mesh.place(label), mesh.place(v)));
        }
    }

    private float[][] makeRows(int node) {
        int forces = perNode / dimension;
        float[][] rows = spare.isEmpty() ? new float[dimension][grid.columns()] : spare.pop();
        for (int axis = 0; axis < dimension; axis++) {
            sums.write(OuterSum.START + node % mesh.line() * perNode + axis * forces, rows[axis]);
        }
        int state = node % mesh.stateNodes;
        fields[state] = fields[state] == null ? free.fields(states, state * dimension) : fields[state];
        free.write(mesh.place(node / mesh.stateNodes), fields[state], rows);
        nodeRows[node] = rows;
        return rows;
    }
}
