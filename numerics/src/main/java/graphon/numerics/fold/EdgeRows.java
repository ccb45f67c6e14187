package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.basis.Splines;
import graphon.numerics.frames.Mesh;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Makes the rows of {@link EdgeSums}, but for their rates. It is for one thread. Cost: one term for each source. */
final class EdgeRows {
    private final Grid grid;
    private final Layout layout;
    private final int nodes;
    private final double[] scratch = new double[Splines.WIDTH];
    private final double[] fields;
    private final Separations separations;

    /** States with their label nodes. */
    record Sources(double[] states, int[] node) {}

    EdgeRows(Grid grid) {
        this.grid = grid;
        layout = grid.layout();
        nodes = EdgeSums.nodes(layout);
        fields = new double[grid.free().fields()];
        separations = new Separations(grid.force());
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
        separations.measure(states, offset, sources.states, sources.node.length);
        for (int axis = 0; axis < rows.length; axis++) {
            addForces(separations.arguments, separations.factors[axis], sources.node, rows[axis]);
        }
    }

    private void addForces(float[] arguments, float[] factors, int[] node, float[] row) {
        PlainForces plain = grid.force().plain();
        for (int j = 0; j < node.length; j++) {
            plain.add(arguments[j], factors[j], row, node[j] * PlainForces.COUNT);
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
}
