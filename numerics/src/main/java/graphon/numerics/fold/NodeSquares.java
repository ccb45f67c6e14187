package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.CellSums;
import graphon.numerics.frames.Mesh;
import graphon.numerics.frames.SparseSums;
import java.util.Arrays;

/**
 * Σ w Δt r rᵀ over a frame's steps from its {@link CellSums}. A row is interpolated between nodes, r = Σ φ_n r_n, so the
 * sum is exactly Σ_p (Σ_n J_pn r_n) r_pᵀ with J_pn = Σ w Δt φ_p φ_n. Lumping J onto its diagonal would bias the fit like
 * a coupling at lag zero. Cost: one product for each occupied node.
 */
final class NodeSquares {
    private final float[] sums;
    private final MeshField field;
    private final Mesh mesh;
    private final float[][] around = new float[9][];

    /** By cell: where its sums begin, or -1. */
    private final int[] starts;

    private NodeSquares(SparseSums cells, MeshField field) {
        this.field = field;
        sums = cells.value();
        mesh = field.mesh;
        starts = new int[mesh.nodes()];
        Arrays.fill(starts, -1);
        for (int entry = 0; entry < cells.size(); entry++) {
            starts[cells.key()[entry]] = entry * CellSums.WIDTH;
        }
    }

    /** Adds Σ w Δt r rᵀ, but for the product of the rates, and returns Σ w Δt r. */
    static float[] fold(SparseSums cells, MeshField field, Grid grid, Products products, boolean lastUse) {
        NodeSquares squares = new NodeSquares(cells, field);
        float[] total = new float[grid.columns()];
        for (int label = 0; label < field.mesh.labelNodes; label++) {
            squares.multiply(label, products, total);
            if (label > 0 && lastUse) {
                field.forget(label - 1);
            }
        }
        return total;
    }

    private void multiply(int label, Products products, float[] total) {
        float[] left = new float[total.length];
        double[] joint = new double[around.length];
        for (int state = 0; state < mesh.stateNodes; state++) {
            double moved = gather(label, state, joint);
            if (joint[4] > 0) {
                combine(joint, label, state, left);
                left[left.length - 1] = (float) moved;
                products.add(1, left, field.nodeRows(label * mesh.stateNodes + state)[0]);
                Rows.addScaled(total, 1, left);
            }
        }
    }

    /** Writes J from a node to the nine round it, out of the four cells round it, and returns its Σ w Δt y φ. */
    private double gather(int label, int state, double[] joint) {
        Arrays.fill(joint, 0);
        double moved = 0;
        for (int corner = 0; corner < 4; corner++) {
            int high = corner / 2;
            int right = corner % 2;
            // On a line the last label node begins no cell, so the way round adds nothing.
            int at = state < right ? -1 : starts[mesh.labelNode(label - high) * mesh.stateNodes + state - right];
            if (at >= 0) {
                for (int other = 0; other < 4; other++) {
                    joint[3 * (1 - high + other / 2) + 1 - right + other % 2] +=
                            sums[at + 3 * (high + other / 2) + right + other % 2];
                }
                moved += sums[at + CellSums.MOVES + corner];
            }
        }
        return moved;
    }

    /** Uses up J. */
    private void combine(double[] joint, int label, int state, float[] left) {
        int count = 0;
        for (int k = 0; k < joint.length; k++) {
            if (joint[k] > 0) {
                int other = mesh.labelNode(label + k / 3 - 1) * mesh.stateNodes + state + k % 3 - 1;
                joint[count] = joint[k];
                around[count++] = field.nodeRows(other)[0];
            }
        }
        Arrays.fill(left, 0);
        Rows.addWeighted(left, joint, around, count);
    }
}
