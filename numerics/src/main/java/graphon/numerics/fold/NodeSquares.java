package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import java.util.Arrays;

/**
 * Σ w Δt r rᵀ over a frame's steps without making their rows, for a state of one dimension. A row is interpolated between
 * nodes, r = Σ φ_n r_n, so the sum is exactly Σ_p (Σ_n J_pn r_n) r_pᵀ with J_pn = Σ w Δt φ_p φ_n. Lumping J onto its diagonal
 * would bias the fit like a coupling at lag zero. Cost: 13 additions a step, and one product for each occupied node.
 */
final class NodeSquares {
    /**
     * With a step's way a through its cell in label and b in state: w Δt aⁱ bʲ at 3 i + j for i, j ≤ 2, then w Δt y aⁱ bʲ at
     * 9 + 2 i + j for i, j ≤ 1.
     */
    private static final int PER_CELL = 13;

    private static final int MOVES = 9;

    private NodeSquares() {}

    /** Adds Σ w Δt r rᵀ, but for the product of the rates, and returns Σ w Δt r. */
    static float[] fold(Observations steps, MeshField field, Grid grid, Products products, boolean lastUse) {
        Mesh mesh = field.mesh;
        double[] cells = new double[mesh.labelNodes * mesh.stateNodes * PER_CELL];
        for (int from = 0; from < steps.size(); from += Observations.AT_ONCE) {
            bin(steps, from, Math.min(steps.size(), from + Observations.AT_ONCE), mesh, grid.layout(), cells);
        }
        toCorners(cells);
        float[] total = new float[grid.columns()];
        for (int label = 0; label < mesh.labelNodes; label++) {
            multiply(cells, label, field, products, total);
            if (label > 0 && lastUse) {
                field.forget(label - 1);
            }
        }
        return total;
    }

    private static void multiply(double[] cells, int label, MeshField field, Products products, float[] total) {
        float[] left = new float[total.length];
        double[] joint = new double[9];
        for (int state = 0; state < field.mesh.stateNodes; state++) {
            double moved = gather(cells, label, state, field.mesh, joint);
            if (joint[4] > 0) {
                combine(joint, label, state, field, left);
                left[left.length - 1] = (float) moved;
                products.add(1, left, field.nodeRows(label * field.mesh.stateNodes + state)[0]);
                Products.addScaled(total, 1, left);
            }
        }
    }

    private static void toCorners(double[] cells) {
        for (int at = 0; at < cells.length; at += PER_CELL) {
            if (cells[at] > 0) {
                toCorners(cells, at);
            }
        }
    }

    private static void bin(Observations steps, int from, int to, Mesh mesh, Layout layout, double[] cells) {
        double perStep = 1 / layout.step();
        double perMove = 1 / layout.move();
        for (int step = from; step < to; step++) {
            if (steps.startsStep(step)) {
                double inLabel = mesh.labelPosition(steps.place[step]);
                double inState = mesh.position(steps.state[step]);
                double a = inLabel - Math.floor(inLabel);
                double b = inState - Math.floor(inState);
                int at = (mesh.stateNodes * (int) inLabel + (int) inState) * PER_CELL;
                double exposure = steps.weight[step] * steps.duration[step] * perStep;
                double moved = steps.weight[step] * steps.move[step] * perMove;
                addPowers(cells, at, exposure, b);
                addPowers(cells, at + 3, exposure * a, b);
                addPowers(cells, at + 6, exposure * a * a, b);
                cells[at + MOVES] += moved;
                cells[at + MOVES + 1] += moved * b;
                cells[at + MOVES + 2] += moved * a;
                cells[at + MOVES + 3] += moved * a * b;
            }
        }
    }

    private static void addPowers(double[] cells, int at, double value, double b) {
        cells[at] += value;
        cells[at + 1] += value * b;
        cells[at + 2] += value * b * b;
    }

    /** From the powers 1, a, a² to the weights' products (1 - a)², (1 - a) a, a², and from 1, a to 1 - a, a; b likewise. */
    private static void toCorners(double[] cells, int at) {
        for (int k = 0; k < 3; k++) {
            toProducts(cells, at + 3 * k, 1);
        }
        for (int k = 0; k < 3; k++) {
            toProducts(cells, at + k, 3);
        }
        cells[at + MOVES] -= cells[at + MOVES + 1];
        cells[at + MOVES + 2] -= cells[at + MOVES + 3];
        cells[at + MOVES] -= cells[at + MOVES + 2];
        cells[at + MOVES + 1] -= cells[at + MOVES + 3];
    }

    private static void toProducts(double[] cells, int at, int stride) {
        cells[at] += cells[at + 2 * stride] - 2 * cells[at + stride];
        cells[at + stride] -= cells[at + 2 * stride];
    }

    /** Writes J from a node to the nine round it, out of the four cells round it, and returns its Σ w Δt y φ. */
    private static double gather(double[] cells, int label, int state, Mesh mesh, double[] joint) {
        Arrays.fill(joint, 0);
        double moved = 0;
        for (int corner = 0; corner < 4; corner++) {
            int high = corner / 2;
            int right = corner % 2;
            // On a line the last label node begins no cell, so the way round adds nothing.
            int at = (mesh.labelNode(label - high) * mesh.stateNodes + state - right) * PER_CELL;
            if (state >= right && cells[at] + cells[at + 2] + cells[at + 6] + cells[at + 8] > 0) {
                for (int other = 0; other < 4; other++) {
                    joint[3 * (1 - high + other / 2) + 1 - right + other % 2] +=
                            cells[at + 3 * (high + other / 2) + right + other % 2];
                }
                moved += cells[at + MOVES + corner];
            }
        }
        return moved;
    }

    private static void combine(double[] joint, int label, int state, MeshField field, float[] left) {
        Mesh mesh = field.mesh;
        Arrays.fill(left, 0);
        for (int k = 0; k < joint.length; k++) {
            if (joint[k] > 0) {
                int other = mesh.labelNode(label + k / 3 - 1) * mesh.stateNodes + state + k % 3 - 1;
                Products.addScaled(left, (float) joint[k], field.nodeRows(other)[0]);
            }
        }
    }
}
