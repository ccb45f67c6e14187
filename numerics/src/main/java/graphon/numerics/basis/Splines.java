package graphon.numerics.basis;

import graphon.numerics.Matrices;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.ejml.simple.SimpleMatrix;

/**
 * B-splines of degree 2 or 3 on any knots, from the Cox–de Boor recurrence, kept as one polynomial for each piece and
 * function. Beyond the end knots they go on as straight lines. At most four are non-zero at a point, so an evaluation
 * costs O(1).
 */
public final class Splines {
    /** How many functions can be non-zero at one point. */
    public static final int WIDTH = 4;

    private static final int TERMS = 4;
    private static final int CELLS = 1024;

    private final double[] knots;

    /** By piece, function and power of (x - the piece's origin). The first and last pieces are the straight lines. */
    private final double[][][] pieces;

    private final double[] origin;
    private final double[] end;
    private final int[] pieceOfCell = new int[CELLS + 2];
    private final double cellsPerUnit;
    private final int[] active;
    private final double[] terms;

    private Splines(double[] knots, double[][][] pieces) {
        this.knots = knots;
        this.pieces = pieces;
        origin = new double[pieces.length];
        end = Arrays.copyOf(knots, pieces.length);
        end[knots.length] = Double.POSITIVE_INFINITY;
        active = new int[pieces.length * WIDTH];
        terms = new double[pieces.length * WIDTH * TERMS];
        for (int piece = 0; piece < pieces.length; piece++) {
            origin[piece] = knots[Math.max(0, piece - 1)];
            int slot = piece * WIDTH;
            for (int function = 0; function < count(); function++) {
                if (Arrays.stream(pieces[piece][function]).anyMatch(term -> Math.abs(term) > 1e-11)) {
                    active[slot] = function;
                    System.arraycopy(pieces[piece][function], 0, terms, slot++ * TERMS, TERMS);
                }
            }
        }
        cellsPerUnit = CELLS / (knots[knots.length - 1] - knots[0]);
        for (int cell = 1, piece = 0; cell < pieceOfCell.length; cell++) {
            while (end[piece] <= knots[0] + (cell - 1) / cellsPerUnit) {
                piece++;
            }
            pieceOfCell[cell] = piece;
        }
    }

    /** All splines of the degree on the knots. */
    public static Splines open(double[] knots, int degree) {
        int last = knots.length - 1;
        IntToDoubleFunction extended = k -> k < 0
                ? knots[0] + k * (knots[1] - knots[0])
                : k > last ? knots[last] + (k - last) * (knots[last] - knots[last - 1]) : knots[k];
        return build(knots, degree, extended, last + degree);
    }

    /** Splines that repeat from the first knot to the last. Callers keep their points within that period. */
    public static Splines periodic(double[] knots, int degree) {
        int last = knots.length - 1;
        double period = knots[last] - knots[0];
        return build(knots, degree, k -> knots[Math.floorMod(k, last)] + Math.floorDiv(k, last) * period, last);
    }

    private static Splines build(double[] knots, int degree, IntToDoubleFunction knot, int count) {
        int last = knots.length - 1;
        double[][][] pieces = new double[last + 2][count][TERMS];
        for (int interval = 0; interval < last; interval++) {
            for (int first = interval - degree; first <= interval; first++) {
                pieces[interval + 1][(first + degree) % count] = coxDeBoor(knot, first, degree, interval);
            }
        }
        double width = knots[last] - knots[last - 1];
        for (int function = 0; function < count; function++) {
            for (int order = 0; order < 2; order++) {
                pieces[0][function][order] = pieces[1][function][order];
                pieces[last + 1][function][order] = derivative(pieces[last][function], width, order);
            }
        }
        return new Splines(knots, pieces);
    }

    private static double[] coxDeBoor(IntToDoubleFunction knot, int first, int degree, int interval) {
        double[] result = new double[TERMS];
        if (degree == 0) {
            result[0] = first == interval ? 1 : 0;
            return result;
        }
        double at = knot.applyAsDouble(interval);
        for (int side = 0; side < 2; side++) {
            double[] lower = coxDeBoor(knot, first + side, degree - 1, interval);
            double zero = knot.applyAsDouble(side == 0 ? first : first + degree + 1);
            double one = knot.applyAsDouble(side == 0 ? first + degree : first + 1);
            for (int power = 0; power < degree; power++) {
                result[power] += lower[power] * (at - zero) / (one - zero);
                result[power + 1] += lower[power] / (one - zero);
            }
        }
        return result;
    }

    /** The splines with no curvature at the end knots, so that they run smoothly into their straight lines. */
    public Splines natural() {
        double high = knots[knots.length - 1] - 1e-9 / cellsPerUnit;
        return constrained(derivatives(high, 2), count() - 1).straightAtStart();
    }

    private Splines straightAtStart() {
        return constrained(derivatives(knots[0], 2), 0);
    }

    /** The splines that are zero at a knot. */
    public Splines vanishingAt(double knot) {
        double[] values = values(knot);
        int largest = 0;
        for (int function = 0; function < values.length; function++) {
            largest = values[function] > values[largest] ? function : largest;
        }
        return constrained(values, largest);
    }

    /** Spends one function on making a linear condition hold for all the others. */
    private Splines constrained(double[] condition, int spent) {
        double[][][] kept = new double[pieces.length][count() - 1][TERMS];
        for (int piece = 0; piece < pieces.length; piece++) {
            for (int function = 0; function < count() - 1; function++) {
                int old = function < spent ? function : function + 1;
                double share =
                        Math.abs(condition[old] / condition[spent]) < 1e-9 ? 0 : condition[old] / condition[spent];
                for (int power = 0; power < TERMS; power++) {
                    kept[piece][function][power] = pieces[piece][old][power] - share * pieces[piece][spent][power];
                }
            }
        }
        return new Splines(knots, kept);
    }

    public int count() {
        return pieces[0].length;
    }

    /** Writes the {@link #WIDTH} values that may be non-zero at x, and returns a handle for {@link #function}. */
    public int evaluate(double x, double[] values) {
        int piece = piece(x);
        double t = x - origin[piece];
        for (int k = 0; k < WIDTH; k++) {
            values[k] = value(piece * WIDTH + k, t);
        }
        return piece * WIDTH;
    }

    /** Adds each function's value at x, times a weight, to consecutive entries. */
    public void add(double x, double weight, float[] sums, int first) {
        int piece = piece(x);
        for (int slot = piece * WIDTH; slot < (piece + 1) * WIDTH; slot++) {
            sums[first + active[slot]] += (float) (weight * value(slot, x - origin[piece]));
        }
    }

    private double value(int slot, double t) {
        int at = slot * TERMS;
        return terms[at] + t * (terms[at + 1] + t * (terms[at + 2] + t * terms[at + 3]));
    }

    /** Which function the k-th value of an evaluation belongs to. */
    public int function(int handle, int k) {
        return active[handle + k];
    }

    public double[] values(double x) {
        return derivatives(x, 0);
    }

    public double[] derivatives(double x, int order) {
        int piece = piece(x);
        double[] result = new double[count()];
        for (int function = 0; function < result.length; function++) {
            result[function] = derivative(pieces[piece][function], x - origin[piece], order);
        }
        return result;
    }

    /** The matrix of ∫ f⁽ᵒʳᵈᵉʳ⁾ g⁽ᵒʳᵈᵉʳ⁾ between the end knots, by the midpoint rule. */
    public SimpleMatrix roughness(int order) {
        int parts = 8;
        double[][] rows = new double[(knots.length - 1) * parts][];
        for (int row = 0; row < rows.length; row++) {
            double width = (knots[row / parts + 1] - knots[row / parts]) / parts;
            double[] slopes = derivatives(knots[row / parts] + (row % parts + 0.5) * width, order);
            rows[row] =
                    Arrays.stream(slopes).map(slope -> slope * Math.sqrt(width)).toArray();
        }
        return Matrices.gram(new SimpleMatrix(rows));
    }

    private int piece(double x) {
        int piece = pieceOfCell[Math.max(0, Math.min(CELLS + 1, (int) ((x - knots[0]) * cellsPerUnit + 1)))];
        return x < end[piece] ? piece : Math.min(piece + 1, knots.length);
    }

    private static double derivative(double[] polynomial, double t, int order) {
        double sum = 0;
        for (int power = TERMS - 1; power >= order; power--) {
            double factor = 1;
            for (int k = 0; k < order; k++) {
                factor *= power - k;
            }
            sum = sum * t + factor * polynomial[power];
        }
        return sum;
    }
}
