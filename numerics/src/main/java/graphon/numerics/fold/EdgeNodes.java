package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.CellSums;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Mesh;
import graphon.numerics.frames.SparseSums;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Folds a binned frame into {@link EdgeSums}. A row depends on the state alone, so the rows are made at the mesh's state
 * nodes, and each label node needs only the tridiagonal sums of its interpolation weights φ, which the {@link CellSums}
 * hold.
 */
final class EdgeNodes {
    private final Grid grid;
    private final Mesh mesh;

    /** By label node and state node: Σ φ over the present, Σ w Δt φ², Σ w Δt φ φ of the next, and Σ w Δt y φ. */
    private final double[] mass;

    private final double[] own;
    private final double[] withNext;
    private final double[] moved;

    /** By label node: Σ w Δt y². */
    private final double[] squares;

    EdgeNodes(Grid grid, Frame.Binned frame) {
        this.grid = grid;
        mesh = frame.plan().mesh();
        squares = new double[EdgeSums.nodes(grid.layout())];
        mass = new double[squares.length * mesh.stateNodes];
        own = new double[mass.length];
        withNext = new double[mass.length];
        moved = new double[mass.length];
        SparseSums cells = frame.bins().cells();
        for (int entry = 0; entry < cells.size(); entry++) {
            add(cells.key()[entry], cells.value(), entry * CellSums.WIDTH);
        }
    }

    private void add(int cell, float[] sums, int at) {
        int label = cell / mesh.stateNodes;
        int node = EdgeSums.node((mesh.place(label) + mesh.place(label + 1)) / 2, grid.layout());
        int left = node * mesh.stateNodes + cell % mesh.stateNodes;
        for (int right = 0; right < 2; right++) {
            mass[left + right] += sums[at + CellSums.MASS + right] + sums[at + CellSums.MASS + 2 + right];
            moved[left + right] += sums[at + CellSums.MOVES + right] + sums[at + CellSums.MOVES + 2 + right];
            own[left + right] += overLabels(sums, at + 2 * right);
        }
        withNext[left] += overLabels(sums, at + 1);
        squares[node] += sums[at + CellSums.SQUARES];
    }

    /** (1 - a)² + 2 (1 - a) a + a² = 1. */
    private static double overLabels(float[] sums, int at) {
        return sums[at] + 2.0 * sums[at + 3] + sums[at + 6];
    }

    void addTo(IntFunction<Products> byNode, EdgeRows rows) {
        IntFunction<float[][]> nodeRows = rows.onMesh(mesh, mass);
        int states = mesh.stateNodes;
        float[] left = new float[EdgeSums.columns(grid)];
        for (int cell = 0; cell < own.length; cell++) {
            if (own[cell] > 0) {
                Arrays.fill(left, 0);
                for (int side = -1; side <= 1; side++) {
                    double weight =
                            side == 0 ? own[cell] : side > 0 ? withNext[cell] : cell > 0 ? withNext[cell - 1] : 0;
                    if (weight > 0) {
                        Rows.addScaled(left, (float) weight, nodeRows.apply(cell % states + side)[0]);
                    }
                }
                left[left.length - 1] = (float) moved[cell];
                byNode.apply(cell / states).add(1, left, nodeRows.apply(cell % states)[0]);
            }
        }
        Arrays.fill(left, 0);
        left[left.length - 1] = 1;
        IntStream.range(0, squares.length)
                .filter(node -> squares[node] > 0)
                .forEach(node -> byNode.apply(node).add(squares[node], left, left));
    }
}
