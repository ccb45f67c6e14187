package graphon.numerics.fold;

import graphon.numerics.Corners;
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
        for (int at = 0; at < steps.size(); at++) {
            if (steps.startsStep(at) && steps.priorDuration[at] > 0) {
                pairs.addStep(steps, at, grid.layout());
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

    private void addStep(Observations steps, int step, Layout layout) {
        double inLabel = own.mesh.labelPosition(steps.place[step]);
        double now = own.mesh.position(steps.state[step]);
        double before = other.mesh.position(layout.wrap().state(steps.state[step] - steps.priorMove[step]));
        double up = inLabel - Math.floor(inLabel);
        double right = now - Math.floor(now);
        double rightBefore = before - Math.floor(before);
        int low = (int) inLabel;
        int high = own.mesh.labelNode(low + 1);
        double exposure = steps.weight[step] * (double) steps.duration[step] / layout.step();
        double moved = steps.weight[step] * (double) steps.move[step] / layout.move();
        for (int k = 0; k < CORNERS; k++) {
            double[] sums = joint((k < 2 ? low : high) * other.mesh.stateNodes + (int) before + k % 2);
            double weight = (k < 2 ? 1 - up : up) * (k % 2 == 0 ? 1 - rightBefore : rightBefore);
            int at = (k < 2 ? states : 0) + (int) now;
            Corners.spread(sums, at, at + states, 1, up, right, exposure * weight);
            sums[3 * states] += moved * weight;
        }
        double priorRate = steps.priorMove[step] / layout.move() * layout.step() / steps.priorDuration[step];
        Corners.spread(
                otherRates, low * states + (int) now, high * states + (int) now, 1, up, right, exposure * priorRate);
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
