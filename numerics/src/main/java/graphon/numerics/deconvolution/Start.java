package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import org.ejml.simple.SimpleMatrix;

/**
 * Where a {@link Factorisation} begins. It can settle on a wrong g from a start that is far off, as the usual decays are
 * from a coupling that peaks away from lag zero. So beside those it tries the g that fits best under a plain force.
 */
final class Start {
    /** Of the information that a coefficient of g has on average. */
    private static final double RIDGE = 1e-3;

    /** In χ² for each of its coefficients: a fitted start explains some noise too. */
    private static final double PRICE = 2;

    private final Design design;
    private final SimpleMatrix gram;
    private final SimpleMatrix moment;

    private Start(Design design, SimpleMatrix gram, SimpleMatrix moment) {
        this.design = design;
        this.gram = gram;
        this.moment = moment;
    }

    static SimpleMatrix best(Design design, Likelihood likelihood) {
        SimpleMatrix none = new SimpleMatrix(design.unknowns(), 1);
        Start start = new Start(design, likelihood.gram(), likelihood.moment(none));
        SimpleMatrix best = start.fitted(
                design.forceCount() == 1
                        ? design.forces()
                        : design.force().plainShapes().cols(1, 2));
        double most = start.explained(best) - PRICE * design.lags() * likelihood.variance(none);
        for (SimpleMatrix g : design.profile().starts()) {
            double explained = start.explained(g);
            if (!(explained <= most)) {
                most = explained;
                best = g;
            }
        }
        return best;
    }

    /** By the best force and free term for this g. */
    private double explained(SimpleMatrix g) {
        SimpleMatrix jacobian = design.byRest(g);
        return Matrices.inverseQuadratic(
                steadied(Matrices.sandwich(jacobian, gram)), Matrices.transposedTimes(jacobian, moment));
    }

    /** Beside any free term, and scaled so that its largest coefficient is one. */
    private SimpleMatrix fitted(SimpleMatrix force) {
        int lags = design.lags();
        int free = design.free().count();
        SimpleMatrix jacobian = new SimpleMatrix(design.unknowns(), lags + free);
        jacobian.insertIntoThis(0, 0, SimpleMatrix.identity(lags).kron(force));
        jacobian.insertIntoThis(design.pairs(), lags, SimpleMatrix.identity(free));
        SimpleMatrix information = Matrices.sandwich(jacobian, gram);
        double usual = information.extractMatrix(0, lags, 0, lags).trace() / lags;
        SimpleMatrix g = Matrices.solve(
                        steadied(information.plus(
                                RIDGE * usual, Matrices.embedded(SimpleMatrix.identity(lags), 0, lags + free))),
                        Matrices.transposedTimes(jacobian, moment))
                .rows(0, lags);
        double largest = g.elementMax() > -g.elementMin() ? g.elementMax() : g.elementMin();
        return largest == 0 ? SimpleMatrix.ones(lags, 1) : g.divide(largest);
    }

    private static SimpleMatrix steadied(SimpleMatrix information) {
        return information.plus(1e-7, Matrices.diagonal(information, 1e-3));
    }
}
