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
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** Makes the rows of {@link EdgeSums}, but for their rates. It is for one thread. Cost: one term for each source. */
final class EdgeRows {
    private final Grid grid;
    private final Layout layout;
    private final int nodes;
    private final double[] scratch = new double[Splines.WIDTH];
    private final double[] fields;
    private final double[] direction;

    /** Weighted states with their label nodes. Those of one state are together. */
    record Sources(int size, double[] states, int[] state, int[] node, float[] mass) {}

    EdgeRows(Grid grid) {
        this.grid = grid;
        layout = grid.layout();
        nodes = EdgeSums.nodes(layout);
        fields = new double[grid.free().fields()];
        direction = new double[layout.dimension()];
    }

    Sources sources(Observations present) {
        Sources sources = new Sources(
                present.size(),
                present.state,
                new int[present.size()],
                new int[present.size()],
                new float[present.size()]);
        for (int j = 0; j < present.size(); j++) {
            sources.state[j] = j;
            sources.node[j] = EdgeSums.node(present.place[j], layout);
            sources.mass[j] = 1;
        }
        return sources;
    }

    /**
     * The rows at each state node of a mesh, made when they are first wanted. {@code binned} is by label node, then state
     * node.
     */
    IntFunction<float[][]> onMesh(Mesh mesh, double[] binned) {
        Sources sources = sources(mesh, mesh.sharpened(binned));
        Map<Integer, float[][]> known = new HashMap<>();
        return node -> known.computeIfAbsent(node, state -> {
            float[][] rows = new float[layout.dimension()][EdgeSums.columns(grid)];
            write(sources, sources.states, state * rows.length, rows);
            return rows;
        });
    }

    private Sources sources(Mesh mesh, double[] mass) {
        Sources sources =
                new Sources(0, mesh.states(), new int[mass.length], new int[mass.length], new float[mass.length]);
        int size = 0;
        for (int state = 0; state < mesh.stateNodes; state++) {
            for (int node = 0; node < nodes; node++) {
                if (mass[node * mesh.stateNodes + state] != 0) {
                    sources.state[size] = state;
                    sources.node[size] = node;
                    sources.mass[size++] = (float) mass[node * mesh.stateNodes + state];
                }
            }
        }
        return new Sources(size, sources.states, sources.state, sources.node, sources.mass);
    }

    void write(Sources sources, double[] states, int offset, float[][] rows) {
        for (int axis = 0; axis < rows.length; axis++) {
            Arrays.fill(rows[axis], 0);
            grid.free().fields(states, offset, axis, scratch, fields);
            for (int s = 0; s < fields.length; s++) {
                rows[axis][nodes * PlainForces.COUNT + s] = (float) fields[s];
            }
        }
        if (rows.length == 1) {
            addOnLine(sources, states[offset], rows[0]);
        } else {
            addInSpace(sources, states, offset, rows);
        }
    }

    private void addInSpace(Sources sources, double[] states, int offset, float[][] rows) {
        ForceBasis force = grid.force();
        float[] values = new float[PlainForces.COUNT];
        for (int first = 0, end = 0; first < sources.size; first = end) {
            while (end < sources.size && sources.state[end] == sources.state[first]) {
                end++;
            }
            Arrays.fill(values, 0);
            double z = force.argument(states, offset, sources.states, sources.state[first] * rows.length, direction);
            force.plain().add((float) z, 1, values, 0);
            for (int axis = 0; axis < rows.length; axis++) {
                float[] row = rows[axis];
                for (int j = first; j < end; j++) {
                    float weight = (float) direction[axis] * sources.mass[j];
                    for (int k = 0; k < PlainForces.COUNT; k++) {
                        row[sources.node[j] * PlainForces.COUNT + k] += weight * values[k];
                    }
                }
            }
        }
    }

    private void addOnLine(Sources sources, double state, float[] row) {
        PlainForces plain = grid.force().plain();
        Wrap wrap = layout.wrap();
        double perReach = 1 / grid.force().reach();
        for (int j = 0; j < sources.size; j++) {
            float z = (float) (wrap.move(state - sources.states[sources.state[j]]) * perReach);
            plain.add(z, sources.mass[j], row, sources.node[j] * PlainForces.COUNT);
        }
    }
}
