package graphon.numerics.changes;

import graphon.numerics.Matrices;
import graphon.numerics.basis.LagBasis;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/** A small set of normal equations, in units of the noise. */
record Normal(SimpleMatrix gram, SimpleMatrix moment) {
    /** The sums are floats: a direction with less than this share of the information has none. */
    private static final double RESOLUTION = 1e-5;

    Normal plus(Normal other) {
        return new Normal(gram.plus(other.gram), moment.plus(other.moment));
    }

    Normal minus(Normal other) {
        return new Normal(gram.minus(other.gram), moment.minus(other.moment));
    }

    /** For the coefficients of some directions. */
    Normal along(SimpleMatrix directions) {
        return new Normal(Matrices.sandwich(directions, gram), Matrices.transposedTimes(directions, moment));
    }

    /** For the departure from a point. */
    Normal from(SimpleMatrix point) {
        return new Normal(gram, moment.minus(gram.mult(point)));
    }

    private SimpleMatrix steadied() {
        double ridge = RESOLUTION * Math.abs(gram.trace()) / gram.getNumRows() + 1e-100;
        return gram.plus(ridge, SimpleMatrix.identity(gram.getNumRows()));
    }

    SimpleMatrix covariance() {
        return Matrices.inverse(steadied());
    }

    SimpleMatrix solution() {
        return Matrices.solve(steadied(), moment);
    }

    /** The χ² that the solution explains. */
    double explained() {
        return moment.dot(solution());
    }

    /** The smoothest ways in which g can change: cosines over its coefficients, for each side of a directed one. */
    static SimpleMatrix smoothChanges(LagBasis lag, int count) {
        int sides = lag.directed() ? 2 : 1;
        int side = lag.count() / sides;
        SimpleMatrix cosines = Matrices.rows(
                IntStream.range(0, side).asDoubleStream().toArray(),
                l -> IntStream.range(0, count)
                        .mapToDouble(k -> Math.cos(Math.PI * k * (l + 0.5) / side))
                        .toArray());
        return SimpleMatrix.identity(sides).kron(cosines);
    }
}
