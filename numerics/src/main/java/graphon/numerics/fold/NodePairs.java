package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Σ w Δt r r'ᵀ over a frame's steps, as {@link NodeSquares} sums r rᵀ. The rows before lie on another mesh, r' = Σ ψ_p r'_p,
 * so J_pn = Σ w Δt ψ_p φ_n may join any two states. Cost: 24 additions a step, and one product for each occupied node.
 */
final class NodePairs {
    private static final int CORNERS = 4;

    private final MeshField own;
    private final MeshField other;
    private final int states;

    /** By node p: J over the label nodes before, at and after p's, by state node; then Σ w Δt y ψ_p. */
    private final double[] @Nullable [] joint;

    /** By node n: Σ w Δt y' φ_n, where y' is the rate in r'. */
    private final double[] otherRates;

    private final int[] ownNodes = new int[CORNERS];
    private final double[] ownWeights = new double[CORNERS];
    private final int[] otherNodes = new int[CORNERS];
    private final double[] otherWeights = new double[CORNERS];

    private NodePairs(MeshField own, MeshField other) {
        this.own = own;
        this.other = other;
        states = own.mesh.stateNodes;
        joint = new double[other.mesh.labelNodes * other.mesh.stateNodes][];
        otherRates = new double[own.mesh.labelNodes * states];
    }

    private double[] joint(int node) {
        double[] sums = joint[node];
        if (sums == null) {
            sums = new double[3 * states + 1];
            joint[node] = sums;
        }
        return sums;
    }

    /** Adds Σ w Δt r r'ᵀ, but for the product of the rates, and returns Σ w Δt r'. */
    static float[] fold(Observations steps, MeshField field, MeshField prior, Grid grid, Products products) {
        NodePairs pairs = new NodePairs(field, prior);
        Layout layout = grid.layout();
        double[] before = new double[1];
        for (int at = 0; at < steps.size(); at++) {
            if (steps.startsStep(at) && steps.priorDuration[at] > 0) {
                before[0] = layout.wrap().state(steps.state[at] - steps.priorMove[at]);
                field.mesh.locate(steps.place[at], steps.state, at, pairs.ownNodes, pairs.ownWeights);
                prior.mesh.locate(steps.place[at], before, 0, pairs.otherNodes, pairs.otherWeights);
                double exposure = steps.weight[at] * (double) steps.duration[at] / layout.step();
                pairs.add(
                        pairs.otherNodes,
                        pairs.otherWeights,
                        exposure,
                        steps.weight[at] * (double) steps.move[at] / layout.move());
                double priorRate = steps.priorMove[at] / layout.move() * layout.step() / steps.priorDuration[at];
                for (int k = 0; k < CORNERS; k++) {
                    pairs.otherRates[pairs.ownNodes[k]] += exposure * priorRate * pairs.ownWeights[k];
                }
            }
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
            if (pairs.joint[node] != null) {
                float exposure = (float)
                        Arrays.stream(pairs.joint[node], 0, 3 * pairs.states).sum();
                Products.addScaled(total, exposure, prior.nodeRows(node)[0]);
            }
        }
        total[grid.unknowns()] = (float) Arrays.stream(pairs.otherRates).sum();
        return total;
    }

    private void add(int[] nodes, double[] weights, double exposure, double moved) {
        int state = ownNodes[0] % states;
        for (int k = 0; k < CORNERS; k++) {
            double[] sums = joint(nodes[k]);
            int at = k < 2 ? states + state : state;
            double share = exposure * weights[k];
            sums[at] += share * ownWeights[0];
            sums[at + 1] += share * ownWeights[1];
            sums[at + states] += share * ownWeights[2];
            sums[at + states + 1] += share * ownWeights[3];
            sums[3 * states] += moved * weights[k];
        }
    }

    private void addRows(float[] sum, int label, double[] weights, int from) {
        for (int state = 0; state < states; state++) {
            if (weights[from + state] != 0) {
                Products.addScaled(sum, (float) weights[from + state], own.nodeRows(label * states + state)[0]);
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
