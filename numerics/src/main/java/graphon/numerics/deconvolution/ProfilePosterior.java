package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.simple.SimpleMatrix;

/**
 * The mean and covariance of g under the likelihood exp(pullᵀg - gᵀ·information·g / 2), given pinᵀg = 1, averaged over
 * Gaussian priors by their evidence. A prior is g = Cᵀz for standard normal z. With a = C·pin, v = aᵀa and
 * P = 1 - aaᵀ / v, the pin leaves z = a / v + P y / √v, and all is worked out in y. Cost: L² for each distinct column, and L
 * times its rank squared for each prior.
 */
final class ProfilePosterior {
    private static final double NEGLIGIBLE = 7;

    /** The posterior precision of y has the Cholesky factor {@code root}, and its mean is root⁻ᵀ·step. */
    private record Candidate(
            Profile.Prior prior, double[] along, double variance, double[] root, double[] step, double evidence) {
        /** How g moves with y, added to so many times the g of y = 0. */
        double[] graphon(double start, double[] y) {
            double onAlong = (start - Matrices.dot(along, y) / Math.sqrt(variance)) / variance;
            double[] g = new double[prior.columns()[0].length];
            for (int k = 0; k < y.length; k++) {
                Matrices.addScaled(g, onAlong * along[k] + y[k] / Math.sqrt(variance), prior.columns()[k]);
            }
            return g;
        }

        double[] solved(double[] whitened) {
            TriangularSolver_DDRM.solveTranL(root, whitened, whitened.length);
            return whitened;
        }

        double[] mean() {
            return graphon(1, solved(step.clone()));
        }
    }

    private final double[][] information;
    private final double[] pull;
    private final double[] pin;

    /** The information times each column that has been met. Many priors share theirs. */
    private final IdentityHashMap<double[], double[]> informed;

    /** Of the prior that is being weighed. Most are dropped at once, and need no matrix of their own. */
    private final DMatrixRMaj system = new DMatrixRMaj();

    private final CholeskyDecompositionInner_DDRM cholesky = new CholeskyDecompositionInner_DDRM(true);
    private final List<Candidate> candidates = new ArrayList<>();
    private final double[] shares;
    private final List<double[]> means;
    private double best = Double.NEGATIVE_INFINITY;

    ProfilePosterior(List<Profile.Prior> priors, SimpleMatrix information, SimpleMatrix pull, SimpleMatrix pin) {
        this.information = information.toArray2();
        this.pull = Matrices.entries(pull);
        this.pin = Matrices.entries(pin);
        informed = new IdentityHashMap<>(4 * priors.size());
        priors.forEach(this::weigh);
        if (candidates.isEmpty()) {
            throw new IllegalStateException("No prior can meet the pin.");
        }
        candidates.removeIf(candidate -> candidate.evidence < best - NEGLIGIBLE);
        double total = candidates.stream()
                .mapToDouble(candidate -> Math.exp(candidate.evidence - best))
                .sum();
        shares = candidates.stream()
                .mapToDouble(candidate -> Math.exp(candidate.evidence - best) / total)
                .toArray();
        means = candidates.stream().map(Candidate::mean).toList();
    }

    /** The priors that are worth trying again while the likelihood changes little. */
    List<Profile.Prior> plausible() {
        return candidates.stream().map(Candidate::prior).toList();
    }

    SimpleMatrix mean() {
        double[] mean = new double[pin.length];
        for (int k = 0; k < shares.length; k++) {
            Matrices.addScaled(mean, shares[k], means.get(k));
        }
        return Matrices.column(mean);
    }

    SimpleMatrix covariance() {
        double[] mean = Matrices.entries(mean());
        double[][] sum = new double[pin.length][pin.length];
        for (int k = 0; k < shares.length; k++) {
            Candidate candidate = candidates.get(k);
            double[] departure = means.get(k).clone();
            Matrices.addScaled(departure, -1, mean);
            addSquare(sum, shares[k], departure);
            for (int j = 0; j < candidate.step.length; j++) {
                double[] unit = new double[candidate.step.length];
                unit[j] = 1;
                addSquare(sum, shares[k], candidate.graphon(0, candidate.solved(unit)));
            }
        }
        return new SimpleMatrix(sum);
    }

    /** Makes a prior a candidate, unless it cannot meet the pin, rounding defeats it, or an earlier one is far better. */
    private void weigh(Profile.Prior prior) {
        double[] along = Matrices.times(prior.columns(), pin);
        double[] step = Matrices.times(prior.columns(), pull);
        double variance = Matrices.dot(along, along);
        int rank = along.length;

        writeInformation(prior.columns());
        double[] onStart = timesSymmetric(system.data, along, 1 / variance);
        double startPull = Matrices.dot(along, step) / variance;
        double startInformation = Matrices.dot(along, onStart) / variance;
        for (int k = 0; k < rank; k++) {
            step[k] = (step[k] - onStart[k] - along[k] * (startPull - startInformation)) / Math.sqrt(variance);
            onStart[k] -= along[k] * startInformation / 2;
        }
        project(system.data, along, onStart, 1 / variance);
        if (!(variance > 0) || !cholesky.decompose(system)) {
            return;
        }
        TriangularSolver_DDRM.solveL(system.data, step, rank);
        double evidence = prior.logWeight() + startPull + (Matrices.dot(step, step) - startInformation) / 2;
        for (int k = 0; k < rank; k++) {
            evidence -= Math.log(system.data[k * rank + k]);
        }
        if (Double.isFinite(evidence) && evidence >= best - NEGLIGIBLE) {
            best = Math.max(best, evidence);
            candidates.add(
                    new Candidate(prior, along, variance, Arrays.copyOf(system.data, rank * rank), step, evidence));
        }
    }

    /** The lower triangle of K = C·information·Cᵀ. */
    private void writeInformation(double[][] columns) {
        system.reshape(columns.length, columns.length);
        for (int k = 0; k < columns.length; k++) {
            double[] product = informed.computeIfAbsent(columns[k], column -> Matrices.times(information, column));
            Matrices.times(columns, k + 1, product, system.data, k * columns.length);
        }
    }

    private static double[] timesSymmetric(double[] lower, double[] vector, double scale) {
        double[] product = new double[vector.length];
        for (int k = 0; k < vector.length; k++) {
            double sum = lower[k * vector.length + k] * vector[k];
            for (int j = 0; j < k; j++) {
                sum += lower[k * vector.length + j] * vector[j];
                product[j] += scale * lower[k * vector.length + j] * vector[k];
            }
            product[k] = scale * sum;
        }
        return product;
    }

    /** From the lower triangle of K to the upper of 1 + scale · (K - a bᵀ - b aᵀ), which EJML reads. */
    private static void project(double[] square, double[] a, double[] b, double scale) {
        for (int k = 0; k < a.length; k++) {
            for (int j = 0; j <= k; j++) {
                square[j * a.length + k] = scale * (square[k * a.length + j] - a[k] * b[j] - b[k] * a[j]);
            }
            square[k * a.length + k] += 1;
        }
    }

    private static void addSquare(double[][] sum, double weight, double[] vector) {
        for (int i = 0; i < vector.length; i++) {
            Matrices.addScaled(sum[i], weight * vector[i], vector);
        }
    }
}
