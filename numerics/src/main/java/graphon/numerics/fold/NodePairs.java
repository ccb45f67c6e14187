package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Σ w Δt r sᵀ over a frame's steps without making their rows, for a state of one dimension. Both rows are interpolated
 * between nodes, r = Σ φ_n r_n and s = Σ ψ_p s_p, so the sum is exactly Σ_p (Σ_n J_pn r_n) s_pᵀ with J_pn = Σ w Δt ψ_p φ_n.
 * Lumping J onto its diagonal would bias the fit like a coupling at lag zero. Cost: 13 additions a step, and one
 * product for each occupied node.
 */
final class NodePairs {
    private static final int CORNERS = 4;

    /** Nine products of two corners' weights, then the move at each corner. */
    private static final int PER_CELL = 13;

    private final MeshField own;
    private final MeshField other;
    private final int states;

    /** By node p: J over the label nodes before, at and after p's, by state node; then Σ w Δt y ψ_p. */
    private final double[] @Nullable [] joint;

    /** By node n: Σ w Δt y' φ_n, where y' is the rate in s. */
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

    /** Adds Σ w Δt r rᵀ, but for the product of the rates, and returns Σ w Δt r. */
    static float[] foldPlain(Observations steps, MeshField field, Grid grid, Products products) {
        NodePairs pairs = new NodePairs(field, field);
        Layout layout = grid.layout();
        double perStep = 1 / layout.step();
        double perMove = 1 / layout.move();
        Mesh mesh = field.mesh;
        double[] cells = new double[mesh.labelNodes * mesh.stateNodes * PER_CELL];
        for (int at = 0; at < steps.size(); at++) {
            if (steps.startsStep(at)) {
                double position = mesh.position(steps.state[at]);
                int row = mesh.row(steps.place[at]);
                double weight = steps.weight[at];
                addToCell(
                        cells,
                        (row * mesh.stateNodes + (int) position) * PER_CELL,
                        mesh.up(steps.place[at], row),
                        position - (int) position,
                        weight * steps.duration[at] * perStep,
                        weight * steps.move[at] * perMove);
            }
        }
        for (int cell = 0; cell < cells.length; cell += PER_CELL) {
            if (cells[cell] + cells[cell + 2] + cells[cell + 6] + cells[cell + 8] > 0) {
                pairs.addCell(cell / PER_CELL, cells, cell);
            }
        }
        return pairs.multiply(grid, products);
    }

    /** The product of two corners' weights depends only on how many of the two are high in label, and how many in state. */
    private static void addToCell(double[] cells, int at, double up, double right, double exposure, double moved) {
        double down = 1 - up;
        double left = 1 - right;
        for (int high = 0; high < 3; high++) {
            double byLabel = exposure * (high == 0 ? down * down : high == 1 ? down * up : up * up);
            cells[at + 3 * high] += byLabel * left * left;
            cells[at + 3 * high + 1] += byLabel * left * right;
            cells[at + 3 * high + 2] += byLabel * right * right;
        }
        cells[at + 9] += moved * down * left;
        cells[at + 10] += moved * down * right;
        cells[at + 11] += moved * up * left;
        cells[at + 12] += moved * up * right;
    }

    private void addCell(int node, double[] cells, int cell) {
        int state = node % states;
        for (int corner = 0; corner < CORNERS; corner++) {
            int high = corner / 2;
            double[] sums =
                    joint((high == 0 ? node / states : own.mesh.next(node / states)) * states + state + corner % 2);
            for (int other = 0; other < CORNERS; other++) {
                sums[(1 - high + other / 2) * states + state + other % 2] +=
                        cells[cell + 3 * (high + other / 2) + corner % 2 + other % 2];
            }
            sums[3 * states] += cells[cell + 9 + corner];
        }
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
    static float[] foldAgainstPrior(
            Observations steps, MeshField field, MeshField prior, Grid grid, Products products) {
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

    private float[] multiply(Grid grid, Products products) {
        float[] left = new float[grid.columns()];
        float[] total = new float[grid.columns()];
        for (int node = 0; node < joint.length; node++) {
            double[] sums = joint[node];
            if (sums != null) {
                Arrays.fill(left, 0);
                for (int side = 0; side < 3; side++) {
                    int label = Math.floorMod(node / other.mesh.stateNodes + side - 1, own.mesh.labelNodes);
                    addRows(left, label, sums, side * states);
                }
                left[grid.unknowns()] = (float) sums[3 * states];
                products.add(1, left, other.nodeRows(node)[0]);
                Products.addScaled(total, 1, left);
            }
        }
        return total;
    }
}
