package graphon.numerics.basis;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.intake.Wrap;
import java.util.Arrays;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * The functions of the interaction-free term a(u, x) = Σ a_pq U_p(u) S_q(x). U are quadratic splines of the label. S
 * are vector fields: along each axis, cubic splines of that coordinate and a straight line in each of the others.
 *
 * @param ranges the states between the end knots, along each axis
 */
public record FreeBasis(boolean ring, List<Interval> ranges, Wrap wrap) {
    private static final Interval UNIT = new Interval(0, 1);
    private static final Splines ON_LINE = Splines.open(UNIT.points(7), 2);
    private static final Splines ON_RING = Splines.periodic(UNIT.points(9), 2);
    private static final Splines STRAIGHT = Splines.open(UNIT.points(7), 3).natural();
    private static final Splines WRAPPED = Splines.periodic(UNIT.points(9), 3);

    public Splines labelSplines() {
        return ring ? ON_RING : ON_LINE;
    }

    /** The splines of one coordinate, on [0, 1]. */
    public Splines stateSplines() {
        return wrap.wraps() ? WRAPPED : STRAIGHT;
    }

    /** The number of fields S that point along one axis. They are consecutive, and the splines come first. */
    public int fieldsPerAxis() {
        return stateSplines().count() + (wrap.wraps() ? 0 : ranges.size() - 1);
    }

    public int fields() {
        return fieldsPerAxis() * ranges.size();
    }

    public int count() {
        return labelSplines().count() * fields();
    }

    /** Writes every field's component along an axis at the state {@code states[offset ...]}. */
    public void fields(double[] states, int offset, int axis, double[] scratch, double[] out) {
        Arrays.fill(out, 0);
        int base = axis * fieldsPerAxis();
        Splines splines = stateSplines();
        int handle = splines.evaluate(share(wrap.state(states[offset + axis]), axis), scratch);
        for (int k = 0; k < Splines.WIDTH; k++) {
            out[base + splines.function(handle, k)] += scratch[k];
        }
        for (int other = 0, at = base + splines.count(); at < base + fieldsPerAxis(); other++) {
            if (other != axis) {
                out[at++] = share(states[offset + other], other) - 0.5;
            }
        }
    }

    public double[] fields(double[] state, int axis) {
        double[] out = new double[fields()];
        fields(state, 0, axis, new double[Splines.WIDTH], out);
        return out;
    }

    /** The matrix that writes a wider basis's fields in these, where these had data. */
    public SimpleMatrix express(FreeBasis wider) {
        int dimension = ranges.size();
        int samples = 101;
        double[][] narrow = new double[samples * dimension][];
        double[][] wide = new double[narrow.length][];
        for (int sample = 0; sample < samples; sample++) {
            double[] state = new double[dimension];
            for (int axis = 0; axis < dimension; axis++) {
                // A lattice rule: every axis is covered evenly, and no two are in step.
                int step = sample * (1 + 29 * axis * axis) % samples;
                Interval range = ranges.get(axis);
                state[axis] = range.low() + range.length() * step / (samples - 1);
            }
            for (int axis = 0; axis < dimension; axis++) {
                narrow[sample * dimension + axis] = fields(state, axis);
                wide[sample * dimension + axis] = wider.fields(state, axis);
            }
        }
        return Matrices.leastSquares(new SimpleMatrix(narrow), new SimpleMatrix(wide));
    }

    private double share(double state, int axis) {
        return (state - ranges.get(axis).low()) / ranges.get(axis).length();
    }
}
