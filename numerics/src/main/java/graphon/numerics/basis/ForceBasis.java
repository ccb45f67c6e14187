package graphon.numerics.basis;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Wrap;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.ejml.simple.SimpleMatrix;

/**
 * The functions F_m in F(z) = Σ f_m F_m(z), with F_m(0) = 0: cubic splines whose knots crowd towards zero. In one
 * dimension they take either sign of z; in more, F(z) = f(|z|) z / |z|.
 *
 * @param reach the outermost knot. Beyond it F is a straight line; where the state wraps it is half the period.
 */
public record ForceBasis(double reach, int dimension, Wrap wrap) {
    private static final double[] KNOTS = {0, 0.08, 0.18, 0.32, 0.5, 0.72, 1};
    private static final double[] BOTH_SIDES = DoubleStream.concat(
                    Arrays.stream(KNOTS).skip(1).map(knot -> -knot), Arrays.stream(KNOTS))
            .sorted()
            .toArray();
    private static final Splines SIGNED = Splines.open(BOTH_SIDES, 3).natural().vanishingAt(0);
    private static final Splines PERIODIC = Splines.periodic(BOTH_SIDES, 3).vanishingAt(0);
    private static final Splines RADIAL = Splines.open(KNOTS, 3).natural().vanishingAt(0);

    /** The splines, in units of the reach. */
    public Splines splines() {
        return dimension > 1 ? RADIAL : wrap.wraps() ? PERIODIC : SIGNED;
    }

    /** The same splines, for the loop over pairs. */
    public SplineTable table() {
        return dimension > 1 ? Tables.OF_RADIAL : wrap.wraps() ? Tables.OF_PERIODIC : Tables.OF_SIGNED;
    }

    /** Made when first needed, which with a mesh is never. */
    private static final class Tables {
        static final SplineTable OF_SIGNED = new SplineTable(SIGNED);
        static final SplineTable OF_PERIODIC = new SplineTable(PERIODIC);
        static final SplineTable OF_RADIAL = new SplineTable(RADIAL);
    }

    public int count() {
        return splines().count();
    }

    /**
     * The splines' argument for z = x - y, where x is {@code xs[i ...]} and y is {@code ys[j ...]}. Writes the factor
     * that each axis takes of their values.
     */
    public double argument(double[] xs, int i, double[] ys, int j, double[] direction) {
        if (dimension == 1) {
            direction[0] = 1;
            return wrap.move(xs[i] - ys[j]) / reach;
        }
        double square = 0;
        for (int axis = 0; axis < dimension; axis++) {
            direction[axis] = wrap.move(xs[i + axis] - ys[j + axis]);
            square += direction[axis] * direction[axis];
        }
        double distance = Math.sqrt(square);
        double inverse = distance > 0 ? 1 / distance : 0;
        for (int axis = 0; axis < dimension; axis++) {
            direction[axis] *= inverse;
        }
        return distance / reach;
    }

    /** Each function's value at z, along the first axis. */
    public double[] values(double z) {
        double[] point = Arrays.copyOf(new double[] {z}, dimension);
        double[] direction = new double[dimension];
        double[] values = splines().values(argument(point, 0, new double[dimension], 0, direction));
        return Arrays.stream(values).map(value -> value * direction[0]).toArray();
    }

    /** Each function's mean at z plus the difference of two normal errors, by the three-point Gauss–Hermite rule. */
    public double[] blurred(double z, double error) {
        double[] mean = new double[count()];
        Matrices.addScaled(mean, 2.0 / 3, values(z));
        Matrices.addScaled(mean, 1.0 / 6, values(z - Math.sqrt(6) * error));
        Matrices.addScaled(mean, 1.0 / 6, values(z + Math.sqrt(6) * error));
        return mean;
    }

    public PlainForces plain() {
        return PlainForces.of(wrap);
    }

    /** The coefficients of the plain forces in these splines. */
    public SimpleMatrix plainShapes() {
        double[] points = new Interval(-reach, reach).points(81);
        return Matrices.leastSquares(
                Matrices.rows(points, this::values), Matrices.rows(points, z -> plain().values(z / reach)));
    }

    /** The coefficients that come closest to a force, where states are read with the given error. */
    public SimpleMatrix fitted(DoubleUnaryOperator force, double error) {
        double[] points = new Interval(dimension > 1 ? 0 : -reach, reach)
                .padded(-reach / 400)
                .points(200);
        double[] values = Arrays.stream(points).map(force).toArray();
        if (!Arrays.stream(values).allMatch(Double::isFinite)
                || Arrays.stream(values).allMatch(value -> value == 0)) {
            throw new InputException("--force must be finite for z up to " + Numbers.brief(reach)
                    + " in size, and not zero throughout.");
        }
        return Matrices.leastSquares(Matrices.rows(points, z -> blurred(z, error)), Matrices.column(values));
    }

    /** The matrix that writes a wider basis's plain forces in this one's, where these had data. */
    public SimpleMatrix expressPlain(ForceBasis wider) {
        double[] points = new Interval(0, reach).points(61);
        return Matrices.leastSquares(
                Matrices.rows(points, z -> plain().values(z / reach)),
                Matrices.rows(points, z -> plain().values(z / wider.reach)));
    }

    /** The matrix that writes a wider basis's functions in these, where these had data. */
    public SimpleMatrix express(ForceBasis wider) {
        double[] points = new Interval(-1.2 * reach, 1.2 * reach).points(121);
        return Matrices.leastSquares(Matrices.rows(points, this::values), Matrices.rows(points, wider::values));
    }
}
