package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.intake.Wrap;
import java.util.Arrays;

/** {@link ForceBasis#argument} from one state to many, in loops that the JIT vectorises. It is for one thread. */
final class Separations {
    /** Added to a distance that is divided by. A force is zero at such distances, whatever its direction. */
    private static final float NEAREST = 1e-15f;

    private final Wrap wrap;
    private final double perReach;

    /** By source. */
    float[] arguments = {};

    /** By axis, then by source: the factor that the axis takes of the forces' values. */
    final float[][] factors;

    Separations(ForceBasis force) {
        wrap = force.wrap();
        perReach = 1 / force.reach();
        factors = new float[force.dimension()][0];
    }

    /** From the state {@code states[offset ...]} to so many others. */
    void measure(double[] states, int offset, double[] others, int count) {
        if (arguments.length != count) {
            arguments = new float[count];
            Arrays.setAll(factors, axis -> new float[count]);
            Arrays.fill(factors[0], 1);
        }
        if (factors.length == 1) {
            subtract(states[offset], others, 0, arguments);
            return;
        }
        Arrays.fill(arguments, 0);
        for (int axis = 0; axis < factors.length; axis++) {
            subtract(states[offset + axis], others, axis, factors[axis]);
            addSquares(factors[axis], arguments);
        }
        takeRoots(arguments);
        for (float[] along : factors) {
            divide(along, arguments);
        }
    }

    private void subtract(double state, double[] others, int axis, float[] differences) {
        for (int j = 0, at = axis; j < differences.length; j++, at += factors.length) {
            differences[j] = (float) (wrap.move(state - others[at]) * perReach);
        }
    }

    private static void addSquares(float[] values, float[] sums) {
        for (int j = 0; j < sums.length; j++) {
            sums[j] += values[j] * values[j];
        }
    }

    private static void takeRoots(float[] values) {
        for (int j = 0; j < values.length; j++) {
            values[j] = (float) Math.sqrt(values[j]);
        }
    }

    private static void divide(float[] values, float[] distances) {
        for (int j = 0; j < values.length; j++) {
            values[j] /= distances[j] + NEAREST;
        }
    }
}
