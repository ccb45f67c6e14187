package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * The prior precision S = Σ λ_k P_k of (f, v, a), with each weight λ_k chosen by marginal likelihood through the
 * Fellner–Schall update λ ← λ · tr((S⁻¹ - C) P) / rᵀPr. Weights are measured against the data's own information and
 * bounded, for left free they cancel in the update and the fit diverges.
 */
final class Smoothness {
    private static final double LEAST = 1e-9;
    private static final double MOST = 1e3;
    private static final double FIRST = 1e-4;
    private static final double MOST_CHANGE = 20;

    private final List<SimpleMatrix> penalties = new ArrayList<>();
    private final SimpleMatrix ridge;
    private final double[] weights;

    Smoothness(Design design, SimpleMatrix information) {
        int forces = design.forceCount();
        ridge = new SimpleMatrix(design.rest(), design.rest());
        addBlock(design.forcePenalties(), 0, forces, information);
        addBlock(design.freePenalties(), forces, design.rest(), information);
        weights = new double[penalties.size()];
        Arrays.fill(weights, FIRST);
    }

    private void addBlock(List<SimpleMatrix> block, int from, int to, SimpleMatrix information) {
        double usual =
                Math.max(1e-12, information.extractMatrix(from, to, from, to).trace() / (to - from));
        ridge.insertIntoThis(from, from, SimpleMatrix.identity(to - from).scale(LEAST * usual));
        for (SimpleMatrix penalty : block) {
            if (penalty.trace() > 1e-12) {
                penalties.add(Matrices.embedded(
                        penalty.scale(usual * (to - from) / penalty.trace()), from, ridge.getNumRows()));
            }
        }
    }

    SimpleMatrix precision() {
        SimpleMatrix sum = ridge.copy();
        for (int k = 0; k < weights.length; k++) {
            Matrices.addScaled(Matrices.entries(sum), weights[k], Matrices.entries(penalties.get(k)));
        }
        return sum;
    }

    /** Takes one step, from the posterior under the present weights. */
    void update(SimpleMatrix mean, SimpleMatrix covariance) {
        double[] slack = Matrices.entries(Matrices.inverse(precision()).minus(covariance));
        for (int k = 0; k < weights.length; k++) {
            double freedom = Matrices.dot(slack, Matrices.entries(penalties.get(k)));
            double change =
                    Math.max(freedom, 0) / Math.max(Matrices.quadratic(penalties.get(k), mean), Double.MIN_NORMAL);
            weights[k] = new Interval(LEAST, MOST)
                    .clamp(weights[k] * new Interval(1 / MOST_CHANGE, MOST_CHANGE).clamp(change));
        }
    }
}
