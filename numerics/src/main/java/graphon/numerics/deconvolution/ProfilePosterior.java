package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.simple.SimpleMatrix;

/**
 * The mean and covariance of g under the likelihood exp(pullᵀg - gᵀ·information·g / 2), given pinᵀg = 1, averaged over
 * Gaussian priors by their evidence. Cost: about L² times its rank for each prior.
 *
 * @param plausible the priors that are worth trying again while the likelihood changes little
 */
record ProfilePosterior(SimpleMatrix mean, SimpleMatrix covariance, List<Profile.Prior> plausible) {
    private static final double NEGLIGIBLE = 7;

    /** Given the pin, g = start + Σ z_k free_k. The posterior precision of z has the Cholesky factor {@code root}. */
    private record Candidate(
            Profile.Prior prior, double[] start, double[][] free, double[] root, double[] step, double evidence) {}

    static ProfilePosterior of(
            List<Profile.Prior> priors, SimpleMatrix information, SimpleMatrix pull, SimpleMatrix pin) {
        double[][] rows = information.toArray2();
        List<Candidate> candidates = new ArrayList<>();
        priors.forEach(prior -> weigh(prior, rows, Matrices.entries(pull), Matrices.entries(pin))
                .ifPresent(candidates::add));
        double best = candidates.stream().mapToDouble(Candidate::evidence).max().orElseThrow();
        candidates.removeIf(candidate -> candidate.evidence < best - NEGLIGIBLE);
        double total = candidates.stream()
                .mapToDouble(candidate -> Math.exp(candidate.evidence - best))
                .sum();
        double[] first = new double[rows.length];
        double[][] second = new double[rows.length][rows.length];
        candidates.forEach(
                candidate -> addMoments(candidate, Math.exp(candidate.evidence - best) / total, first, second));
        addOuter(second, -1, first);
        return new ProfilePosterior(
                Matrices.column(first),
                new SimpleMatrix(second),
                candidates.stream().map(Candidate::prior).toList());
    }

    private static void addMoments(Candidate candidate, double weight, double[] first, double[][] second) {
        int rank = candidate.step.length;
        double[] mean = candidate.start.clone();
        double[][] spread = new double[rank][mean.length];
        for (int k = 0; k < rank; k++) {
            double pivot = candidate.root[k * rank + k];
            Matrices.addScaled(spread[k], 1 / pivot, candidate.free[k]);
            for (int j = 0; j < k; j++) {
                Matrices.addScaled(spread[k], -candidate.root[k * rank + j] / pivot, spread[j]);
            }
            Matrices.addScaled(mean, candidate.step[k], spread[k]);
            addOuter(second, weight, spread[k]);
        }
        Matrices.addScaled(first, weight, mean);
        addOuter(second, weight, mean);
    }

    /** Empty if this prior cannot meet the pin, or rounding defeats it. */
    private static Optional<Candidate> weigh(Profile.Prior prior, double[][] information, double[] pull, double[] pin) {
        double[][] columns = prior.columns();
        int rank = columns.length;
        double[] along = Matrices.times(columns, pin);
        double variance = Matrices.dot(along, along);
        double[] start = new double[pin.length];
        for (int k = 0; k < rank; k++) {
            Matrices.addScaled(start, along[k] / variance, columns[k]);
        }
        double[][] free = new double[rank][pin.length];
        DMatrixRMaj system = CommonOps_DDRM.identity(rank);
        for (int k = 0; k < rank; k++) {
            Matrices.addScaled(free[k], 1 / Math.sqrt(variance), columns[k]);
            Matrices.addScaled(free[k], -along[k] / Math.sqrt(variance), start);
            double[] informed = Matrices.times(information, free[k]);
            for (int j = 0; j <= k; j++) {
                system.data[j * rank + k] += Matrices.dot(free[j], informed);
            }
        }
        if (!(variance > 0) || !new CholeskyDecompositionInner_DDRM(true).decompose(system)) {
            return Optional.empty();
        }
        double[] residual = pull.clone();
        Matrices.addScaled(residual, -1, Matrices.times(information, start));
        double[] step = Matrices.times(free, residual);
        TriangularSolver_DDRM.solveL(system.data, step, rank);
        double evidence = prior.logWeight()
                + (Matrices.dot(start, pull) + Matrices.dot(start, residual) + Matrices.dot(step, step)) / 2;
        for (int k = 0; k < rank; k++) {
            evidence -= Math.log(system.data[k * rank + k]);
        }
        return Double.isFinite(evidence)
                ? Optional.of(new Candidate(prior, start, free, system.data, step, evidence))
                : Optional.empty();
    }

    private static void addOuter(double[][] sum, double weight, double[] vector) {
        for (int i = 0; i < vector.length; i++) {
            Matrices.addScaled(sum[i], weight * vector[i], vector);
        }
    }
}
