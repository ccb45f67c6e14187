package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.simple.SimpleMatrix;

/**
 * The mean and covariance of g under the likelihood exp(pullᵀg - gᵀ·information·g / 2), given pinᵀg = 1, averaged over
 * Gaussian priors by their evidence. Cost: about L³ for each prior.
 *
 * @param plausible the priors that are worth trying again while the likelihood changes little
 * @param logEvidence relative to g = 0
 */
record ProfilePosterior(SimpleMatrix mean, SimpleMatrix covariance, List<Profile.Prior> plausible, double logEvidence) {
    private static final double NEGLIGIBLE = 9;

    private record Candidate(
            Profile.Prior prior,
            SimpleMatrix start,
            SimpleMatrix free,
            double[] root,
            double[] step,
            double evidence) {}

    static ProfilePosterior of(
            List<Profile.Prior> priors, SimpleMatrix information, SimpleMatrix pull, SimpleMatrix pin) {
        List<Candidate> candidates = priors.stream()
                .flatMap(prior -> weigh(prior, information, pull, pin).stream())
                .toList();
        double best = candidates.stream().mapToDouble(Candidate::evidence).max().orElseThrow();
        List<Candidate> plausible =
                candidates.stream().filter(c -> c.evidence > best - NEGLIGIBLE).toList();
        int size = pull.getNumRows();
        SimpleMatrix first = new SimpleMatrix(size, 1);
        SimpleMatrix second = new SimpleMatrix(size, size);
        double total = 0;
        for (Candidate candidate : plausible) {
            int rank = candidate.step.length;
            SimpleMatrix spread = candidate.free.transpose();
            TriangularSolver_DDRM.solveL(candidate.root, Matrices.entries(spread), rank, size);
            SimpleMatrix mean = candidate.start.plus(Matrices.transposedTimes(spread, Matrices.column(candidate.step)));
            double weight = Math.exp(candidate.evidence - best);
            first = first.plus(weight, mean);
            second = second.plus(weight, Matrices.gram(spread.concatRows(mean.transpose())));
            total += weight;
        }
        SimpleMatrix mean = first.divide(total);
        return new ProfilePosterior(
                mean,
                second.divide(total).minus(mean.mult(mean.transpose())),
                plausible.stream().map(Candidate::prior).toList(),
                best + Math.log(total));
    }

    /** Given the pin, g = start + free · z. Empty if this prior cannot meet the pin, or rounding defeats it. */
    private static Optional<Candidate> weigh(
            Profile.Prior prior, SimpleMatrix information, SimpleMatrix pull, SimpleMatrix pin) {
        SimpleMatrix factor = prior.factor();
        SimpleMatrix along = new SimpleMatrix(factor.getNumCols(), 1);
        CommonOps_DDRM.multTransA(factor.getDDRM(), pin.getDDRM(), along.getDDRM());
        double variance = along.dot(along);
        SimpleMatrix start = factor.mult(along).divide(variance);
        SimpleMatrix free = factor.copy();
        CommonOps_DDRM.multAddTransB(-1, start.getDDRM(), along.getDDRM(), free.getDDRM());
        CommonOps_DDRM.scale(1 / Math.sqrt(variance), free.getDDRM());

        int rank = free.getNumCols();
        DMatrixRMaj system = CommonOps_DDRM.identity(rank);
        CommonOps_DDRM.multAddTransA(free.getDDRM(), information.mult(free).getDDRM(), system);
        if (!(variance > 0) || !new CholeskyDecompositionInner_DDRM(true).decompose(system)) {
            return Optional.empty();
        }
        SimpleMatrix residual = pull.minus(information.mult(start));
        DMatrixRMaj step = CommonOps_DDRM.multTransA(free.getDDRM(), residual.getDDRM(), null);
        TriangularSolver_DDRM.solveL(system.data, step.data, rank);
        double evidence = prior.logWeight() + (start.dot(pull) + start.dot(residual)) / 2;
        for (int k = 0; k < rank; k++) {
            evidence += step.data[k] * step.data[k] / 2 - Math.log(system.get(k, k));
        }
        return Double.isFinite(evidence)
                ? Optional.of(new Candidate(prior, start, free, system.data, step.data, evidence))
                : Optional.empty();
    }
}
