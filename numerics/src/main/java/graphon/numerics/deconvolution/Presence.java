package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import graphon.numerics.basis.FreeBasis;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;

/**
 * Whether the particles interact at all.
 *
 * @param significance the χ² of the fitted interaction, beyond what any free term could explain
 * @param share the fitted interaction's share of the drift's variance
 * @param bound the largest share that the data still allow, over graphons from the shortest range to a constant
 */
public record Presence(double significance, double share, double bound) {
    private static final double STANDARD_ERRORS = 2;

    static Presence of(Design design, Fit fit, Likelihood likelihood, SimpleMatrix plain, double exposure) {
        int pairs = design.pairs();
        int unknowns = design.unknowns();
        SimpleMatrix gram = likelihood.gram();
        SimpleMatrix moment = likelihood.moment(fit.theta());
        SimpleMatrix free = gram.extractMatrix(pairs, unknowns, pairs, unknowns);
        SimpleMatrix freeInverse = Matrices.inverse(free.plus(1e-8, Matrices.diagonal(free, 1)));
        SimpleMatrix cross = gram.extractMatrix(pairs, unknowns, 0, pairs);
        SimpleMatrix alone = gram.extractMatrix(0, pairs, 0, pairs);
        SimpleMatrix unexplained = moment.rows(0, pairs)
                .minus(Matrices.transposedTimes(cross, freeInverse.mult(moment.rows(pairs, unknowns))));
        UnaryOperator<SimpleMatrix> beyondFree =
                columns -> Matrices.sandwich(columns, alone).minus(Matrices.sandwich(cross.mult(columns), freeInverse));

        SimpleMatrix fitted = fit.theta().rows(0, pairs);
        double significance =
                (2 * fitted.dot(unexplained) - beyondFree.apply(fitted).get(0)) / fit.variance();
        SimpleMatrix size = plain.extractMatrix(0, pairs, 0, pairs);
        double drift = Math.max(variance(design, fit.theta(), plain, exposure), Double.MIN_NORMAL);

        SimpleMatrix forces = design.force().plainShapes().cols(0, 2);
        double bound = 0;
        for (SimpleMatrix g : Stream.concat(
                        design.profile().starts().stream(), Stream.of(fit.g(), SimpleMatrix.ones(design.lags(), 1)))
                .toList()) {
            SimpleMatrix columns = g.kron(forces);
            SimpleMatrix whole = Matrices.sandwich(columns, size);
            SimpleMatrix inverse =
                    Matrices.inverse(beyondFree.apply(columns).plus(1e-7, Matrices.diagonal(whole, 1e-3)));
            double found = Matrices.quadratic(whole, inverse.mult(Matrices.transposedTimes(columns, unexplained)));
            double doubt = whole.mult(inverse).trace() * fit.variance();
            bound = Math.max(
                    bound, Math.pow(Math.sqrt(Math.abs(found)) + STANDARD_ERRORS * Math.sqrt(Math.abs(doubt)), 2));
        }
        return new Presence(significance, Matrices.quadratic(size, fitted) / drift, bound / drift);
    }

    /** Σ w Δt (β - its mean)². The free term's splines add up to one along each axis, which gives the mean. */
    private static double variance(Design design, SimpleMatrix theta, SimpleMatrix plain, double exposure) {
        FreeBasis free = design.free();
        SimpleMatrix products =
                plain.extractMatrix(0, design.unknowns(), 0, design.unknowns()).mult(theta);
        double[] sums = new double[free.ranges().size()];
        for (int column = 0; column < free.count(); column++) {
            int field = column % free.fields();
            if (field % free.fieldsPerAxis() < free.stateSplines().count()) {
                sums[field / free.fieldsPerAxis()] += products.get(design.pairs() + column);
            }
        }
        return theta.dot(products) - Matrices.dot(sums, sums) * sums.length / exposure;
    }
}
