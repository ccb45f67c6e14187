package graphon.numerics.forms;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import java.util.Arrays;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * The posterior of G = Σ c_l B_l where the coefficients of each group of graphons B_l share a normal prior, whose
 * variance is chosen by the evidence through MacKay's update. Groups that the data do not need shrink away. Cost: a
 * few dozen inversions of L × L.
 *
 * @param logEvidence relative to G = 0
 */
record GroupFit(List<double[][]> family, SimpleMatrix mean, SimpleMatrix covariance, double logEvidence) {
    private static final int ROUNDS = 14;

    /** A prior variance, over what the data alone leave of a coefficient's. */
    private static final Interval STRENGTHS = new Interval(1e-4, 1e6);

    static GroupFit of(List<List<double[][]>> groups, EdgeLikelihood.Rows rows) {
        List<double[][]> family = groups.stream().flatMap(List::stream).toList();
        int size = family.size();
        SimpleMatrix both = rows.restrictedTo(family);
        SimpleMatrix information = both.cols(0, size);
        SimpleMatrix pull = both.cols(size, size + 1);
        double usual = Math.max(1e-30, information.trace() / size);
        double[] precision = new double[size];
        Arrays.fill(precision, usual / 100);
        for (int round = 1; ; round++) {
            SimpleMatrix covariance = Matrices.inverse(information.plus(SimpleMatrix.diag(precision)));
            SimpleMatrix mean = covariance.mult(pull);
            if (round == ROUNDS) {
                double evidence = mean.dot(pull)
                        + Matrices.logDeterminant(covariance)
                        + Arrays.stream(precision).map(Math::log).sum();
                return new GroupFit(family, mean, covariance, evidence / 2);
            }
            int from = 0;
            for (List<double[][]> group : groups) {
                double determined = 0;
                double squares = Double.MIN_NORMAL;
                for (int l = from; l < from + group.size(); l++) {
                    determined += 1 - precision[l] * covariance.get(l, l);
                    squares += mean.get(l) * mean.get(l);
                }
                Arrays.fill(
                        precision,
                        from,
                        from + group.size(),
                        usual / STRENGTHS.clamp(usual * squares / Math.max(determined, 1e-9)));
                from += group.size();
            }
        }
    }

    double[][] weights() {
        double[][] weights = new double[family.get(0).length][family.get(0).length];
        for (int l = 0; l < family.size(); l++) {
            for (int p = 0; p < weights.length; p++) {
                Matrices.addScaled(weights[p], mean.get(l), family.get(l)[p]);
            }
        }
        return weights;
    }

    /** How the weight between two nodes follows from the coefficients. */
    double[] row(int p, int q) {
        double[] row = new double[family.size()];
        Arrays.setAll(row, l -> family.get(l)[p][q]);
        return row;
    }
}
