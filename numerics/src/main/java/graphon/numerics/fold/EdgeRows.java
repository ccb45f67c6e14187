package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.basis.Splines;
import graphon.numerics.frames.Mesh;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Wrap;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Makes the rows of {@link EdgeSums}, but for their rates. It is for one thread. Cost: one term for each source. */
final class EdgeRows {
    private final Grid grid;
    private final Layout layout;
    private final int nodes;
    private final double[] scratch = new double[Splines.WIDTH];
    private final double[] fields;
    private final double[] direction;

    /** States with their label nodes. */
    record Sources(double[] states, int[] node) {}

    EdgeRows(Grid grid) {
        this.grid = grid;
        layout = grid.layout();
        nodes = EdgeSums.nodes(layout);
        fields = new double[grid.free().fields()];
        direction = new double[layout.dimension()];
    }

    Sources sources(Observations present) {
        int[] node = new int[present.size()];
        Arrays.setAll(node, j -> EdgeSums.node(present.place[j], layout));
        return new Sources(present.state, node);
    }

    /**
     * The rows at each state node of a mesh, made when they are first wanted. {@code binned} is by label node, then state
     * node.
     */
    IntFunction<float[][]> onMesh(Mesh mesh, double[] binned) {
        PlainForces plain = grid.force().plain();
        Pulls pulls = new Pulls(
                mesh,
                binned,
                grid.force(),
                (z, weight, sums, at) -> plain.add((float) z, (float) weight, sums, at),
                PlainForces.COUNT);
        double[] states = mesh.states();
        float[][][] known = new float[mesh.stateNodes][][];
        return state -> {
            if (known[state] == null) {
                known[state] = atNode(pulls.onLine(state), state % mesh.line(), states, state);
            }
            return known[state];
        };
    }

    private float[][] atNode(float[][] pulls, int alongLine, double[] states, int state) {
        float[][] rows = new float[layout.dimension()][EdgeSums.columns(grid)];
        writeFields(states, state * rows.length, rows);
        for (int axis = 0; axis < rows.length; axis++) {
            int from = OuterSum.START + (alongLine * rows.length + axis) * PlainForces.COUNT;
            for (int node = 0; node < nodes; node++) {
                System.arraycopy(pulls[node], from, rows[axis], node * PlainForces.COUNT, PlainForces.COUNT);
            }
        }
        return rows;
    }

    void write(Sources sources, double[] states, int offset, float[][] rows) {
        writeFields(states, offset, rows);
        if (rows.length == 1) {
            addOnLine(sources, states[offset], rows[0]);
        } else {
            addInSpace(sources, states, offset, rows);
        }
    }

    /** The other columns are made zero. */
    private void writeFields(double[] states, int offset, float[][] rows) {
        for (int axis = 0; axis < rows.length; axis++) {
            Arrays.fill(rows[axis], 0);
            grid.free().fields(states, offset, axis, scratch, fields);
            for (int s = 0; s < fields.length; s++) {
                rows[axis][nodes * PlainForces.COUNT + s] = (float) fields[s];
            }
        }
    }

    private void addInSpace(Sources sources, double[] states, int offset, float[][] rows) {
        ForceBasis force = grid.force();
        PlainForces plain = force.plain();
        for (int j = 0; j < sources.node.length; j++) {
            float z = (float) force.argument(states, offset, sources.states, j * rows.length, direction);
            for (int axis = 0; axis < rows.length; axis++) {
                plain.add(z, (float) direction[axis], rows[axis], sources.node[j] * PlainForces.COUNT);
            }
        }
    }

    private void addOnLine(Sources sources, double state, float[] row) {
        PlainForces plain = grid.force().plain();
        Wrap wrap = layout.wrap();
        double perReach = 1 / grid.force().reach();
        double[] others = sources.states;
        int[] node = sources.node;
        for (int j = 0; j < node.length; j++) {
            plain.add((float) (wrap.move(state - others[j]) * perReach), 1, row, node[j] * PlainForces.COUNT);
        }
    }
}
