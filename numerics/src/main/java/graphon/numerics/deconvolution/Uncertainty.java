package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import graphon.numerics.fold.Epoch;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * How well g and f are known. The posterior trusts the model; the scatter of the epochs' own answers does not. Any
 * direction in which the epochs scatter more than the model allows gets the excess added to its variance.
 *
 * @param dispersion that scatter over the model's, on average over g
 */
record Uncertainty(SimpleMatrix posterior, SimpleMatrix excess, double dispersion) {
    static final int FEWEST_EPOCHS = 8;

    static Uncertainty of(Fit fit, Equations equations, Pooled sums) {
        int size = fit.covariance().getNumRows();
        List<Epoch> epochs = sums.epochs;
        if (epochs.size() < FEWEST_EPOCHS) {
            return trusting(fit);
        }
        List<SimpleMatrix> moves = epochs.stream()
                .map(epoch -> fit.influence().mult(equations.score(epoch, fit.theta())))
                .toList();
        SimpleMatrix total = moves.stream().reduce(SimpleMatrix::plus).orElseThrow();
        SimpleMatrix scatter = new SimpleMatrix(size, size);
        for (int e = 0; e < epochs.size(); e++) {
            double share = epochs.get(e).totals().exposure() / sums.totals.exposure();
            SimpleMatrix move = moves.get(e).plus(-share, total);
            scatter = scatter.plus(1 / Math.max(0.5, 1 - share), move.mult(move.transpose()));
        }
        SimpleMatrix expected =
                Matrices.sandwich(fit.influence().transpose(), equations.gram()).scale(fit.variance());
        double[] metric = Matrices.entries(Matrices.embedded(fit.information(), 0, size));
        double allowed = Matrices.dot(metric, Matrices.entries(expected));
        double dispersion = allowed > 1e-6 ? Matrices.dot(metric, Matrices.entries(scatter)) / allowed : 1;
        return new Uncertainty(fit.covariance(), scatter.minus(expected), dispersion);
    }

    static Uncertainty trusting(Fit fit) {
        return new Uncertainty(fit.covariance(), fit.covariance().scale(0), 1);
    }

    /** Of a quantity that moves with (g, f) along the gradient. */
    double standardError(SimpleMatrix gradient) {
        return Math.sqrt(Math.max(0, Matrices.quadratic(posterior, gradient))
                + Math.max(0, Matrices.quadratic(excess, gradient)));
    }
}
