package graphon.numerics.simulation;

import graphon.numerics.Interval;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** A slow function, such as a parsed formula, read from a fine table that follows the range in use. */
final class Tabulated {
    private static final int INTERVALS = 8192;

    private final DoubleUnaryOperator function;
    private Interval range = new Interval(0, 0);
    private double[] values = new double[0];
    private double perInterval;

    Tabulated(DoubleUnaryOperator function) {
        this.function = function;
    }

    /** Makes the table good for a range, until the next call. */
    void cover(Interval needed) {
        double margin = needed.length() / 4 + 1e-9 * Math.abs(needed.high()) + 1e-12;
        if (!range.covers(needed) || range.length() > 32 * margin || values.length == 0) {
            range = needed.padded(margin);
            values = Arrays.stream(range.points(INTERVALS + 1)).map(function).toArray();
            perInterval = INTERVALS / range.length();
        }
    }

    double at(double x) {
        double position = (x - range.low()) * perInterval;
        int below = Math.min(INTERVALS - 1, (int) position);
        double value = values[below] + (position - below) * (values[below + 1] - values[below]);
        // Beside the edge of a formula's domain, as with sqrt(x), a node may be no number where x is fine.
        return Double.isFinite(value) ? value : function.applyAsDouble(x);
    }
}
