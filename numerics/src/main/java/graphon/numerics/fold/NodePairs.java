package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.PairSums;
import graphon.numerics.frames.SparseSums;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Σ w Δt r r'ᵀ over a frame's steps, from its {@link PairSums}, as {@link NodeSquares} sums r rᵀ. The rows before lie on
 * another mesh, r' = Σ ψ_p r'_p, so J_pn = Σ w Δt ψ_p φ_n may join any two states. Cost: one product for each occupied
 * node.
 */
final class NodePairs {
    private static final int CORNERS = 4;

    private final MeshField own;
    private final MeshField other;
    private final int states;

    /** By node p: J over the label nodes before, at and after p's, by state node; then Σ w Δt y ψ_p, and Σ w Δt ψ_p. */
    private final double[] @Nullable [] joint;

    /** By node n: Σ w Δt y' φ_n, where y' is the rate in r'. */
    private final double[] otherRates;

    private NodePairs(MeshField own, MeshField other) {
        this.own = own;
        this.other = other;
        states = own.mesh.stateNodes;
        joint = new double[other.mesh.nodes()][];
        otherRates = new double[own.mesh.nodes()];
    }

    private double[] joint(int node) {
        double[] sums = joint[node];
        if (sums == null) {
            sums = new double[3 * states + 2];
            joint[node] = sums;
        }
        return sums;
    }

    /** Adds Σ w Δt r r'ᵀ, but for the product of the rates, and returns Σ w Δt r'. */
    static float[] fold(SparseSums steps, MeshField field, MeshField prior, Grid grid, Products products) {
        NodePairs pairs = new NodePairs(field, prior);
        for (int entry = 0; entry < steps.size(); entry++) {
            pairs.addCells(steps.key()[entry], steps.value(), entry * PairSums.WIDTH);
        }
        pairs.multiply(grid, products);
        float[] left = new float[grid.columns()];
        for (int label = 0; label < field.mesh.labelNodes; label++) {
            pairs.addRows(left, label, pairs.otherRates, label * pairs.states);
        }
        float[] rateAlone = new float[grid.columns()];
        rateAlone[grid.unknowns()] = 1;
        products.add(1, left, rateAlone);

        float[] total = new float[grid.columns()];
        for (int node = 0; node < pairs.joint.length; node++) {
            double[] sums = pairs.joint[node];
            if (sums != null) {
                Rows.addScaled(total, (float) sums[sums.length - 1], prior.nodeRows(node)[0]);
            }
        }
        total[grid.unknowns()] = (float) Arrays.stream(pairs.otherRates).sum();
        return total;
    }

    private void addCells(int key, float[] values, int at) {
        int cell = key / other.mesh.stateNodes;
        int cellBefore = cell / states * other.mesh.stateNodes + key % other.mesh.stateNodes;
        for (int p = 0; p < CORNERS; p++) {
            double[] sums = joint(other.mesh.corner(cellBefore, p));
            for (int n = 0; n < CORNERS; n++) {
                double product = values[at + 4 * (n / 2 + p / 2) + 2 * (n % 2) + p % 2];
                sums[(1 + n / 2 - p / 2) * states + cell % states + n % 2] += product;
                sums[3 * states + 1] += product;
            }
            sums[3 * states] += values[at + PairSums.MOVES + p];
            otherRates[own.mesh.corner(cell, p)] += values[at + PairSums.PRIOR_RATES + p];
        }
    }

    private void addRows(float[] sum, int label, double[] weights, int from) {
        for (int state = 0; state < states; state++) {
            if (weights[from + state] != 0) {
                Rows.addScaled(sum, (float) weights[from + state], own.nodeRows(label * states + state)[0]);
            }
        }
    }

    private void multiply(Grid grid, Products products) {
        float[] left = new float[grid.columns()];
        for (int node = 0; node < joint.length; node++) {
            double[] sums = joint[node];
            if (sums != null) {
                Arrays.fill(left, 0);
                for (int side = 0; side < 3; side++) {
                    int label = own.mesh.labelNode(node / other.mesh.stateNodes + side - 1);
                    addRows(left, label, sums, side * states);
                }
                left[grid.unknowns()] = (float) sums[3 * states];
                products.add(1, left, other.nodeRows(node)[0]);
            }
        }
    }
}
