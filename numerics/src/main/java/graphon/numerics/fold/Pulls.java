package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.frames.Mesh;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Σ_y mass(v, y) F_m(x - y): the pull of each label node v on the state nodes x of a mesh. It is worked out a line of nodes at
 * a time, along the state's first axis, when that is first wanted. Cost: for each line, one vectorised pass for each node
 * with any mass.
 */
final class Pulls {
    /** Some functions of a {@link ForceBasis#argument}. */
    interface Forces {
        /** Adds each one's value, times a weight, to consecutive entries. */
        void add(double argument, double weight, float[] sums, int first);
    }

    private final Mesh mesh;
    private final ForceBasis basis;
    private final Forces forces;
    private final int count;
    private final int width;
    private final double[] states;

    /** By state node, then label node; null where a state node is empty. */
    private final float[] @Nullable [] mass;

    private final int labels;
    private final float[] @Nullable [][] byLine;

    /** The forces from a node on a line, by {@link Mesh#offset}. */
    private final Int2ObjectOpenHashMap<float[]> byOffset = new Int2ObjectOpenHashMap<>();

    /** {@code binned} is by label node, then state node. There are {@code count} forces. */
    Pulls(Mesh mesh, double[] binned, ForceBasis basis, Forces forces, int count) {
        this.mesh = mesh;
        this.basis = basis;
        this.forces = forces;
        this.count = count;
        width = mesh.line() * basis.dimension() * count;
        states = mesh.states();
        labels = binned.length / mesh.stateNodes;
        byLine = new float[mesh.stateNodes / mesh.line()][][];
        mass = new float[mesh.stateNodes][];
        double[] sharp = mesh.sharpened(binned);
        for (int node = 0; node < sharp.length; node++) {
            if (sharp[node] != 0) {
                int state = node % mesh.stateNodes;
                mass[state] = mass[state] == null ? new float[labels] : mass[state];
                mass[state][node / mesh.stateNodes] = (float) sharp[node];
            }
        }
    }

    boolean hasMass(int node) {
        float[] byLabel = mass[node % mesh.stateNodes];
        return byLabel != null && byLabel[node / mesh.stateNodes] != 0;
    }

    /** On the line through a state node: by v, then by x, axis and m, from {@link OuterSum#START} on. */
    float[][] onLine(int state) {
        int line = state / mesh.line();
        if (byLine[line] == null) {
            byLine[line] = sum(line * mesh.line());
        }
        return byLine[line];
    }

    private float[][] sum(int first) {
        OuterSum byLabel = new OuterSum(labels, label -> width);
        for (int source = 0; source < mass.length; source++) {
            float[] masses = mass[source];
            if (masses != null) {
                byLabel.add(1, masses, forces(first, source));
            }
        }
        return byLabel.sums();
    }

    /** F_m(x - y) from one state node y to the line that begins at another, by x, axis and m. */
    private float[] forces(int first, int source) {
        return byOffset.computeIfAbsent(mesh.offset(first, source), offset -> {
            int dimension = basis.dimension();
            float[] values = new float[width];
            double[] direction = new double[dimension];
            for (int x = 0; x < mesh.line(); x++) {
                double argument =
                        basis.argument(states, (first + x) * dimension, states, source * dimension, direction);
                for (int axis = 0; axis < dimension; axis++) {
                    forces.add(argument, direction[axis], values, (x * dimension + axis) * count);
                }
            }
            return values;
        });
    }
}
