package graphon.numerics;

import java.util.Arrays;
import java.util.Optional;

/** A function at some points, with pointwise 95% bands where the method has them. */
public record Curve(double[] at, double[] value, Optional<double[]> halfWidth) {
    /** The half-width of a 95% band, in standard errors. */
    public static final double Z95 = 1.96;

    /** The index of the ascending point that is nearest to a value. */
    public static int nearest(double[] points, double value) {
        int found = Arrays.binarySearch(points, value);
        int above = Math.min(points.length - 1, found >= 0 ? found : -found - 1);
        return above > 0 && value - points[above - 1] < points[above] - value ? above - 1 : above;
    }

    public double lower(int point) {
        return value[point] - halfWidth.orElseThrow()[point];
    }

    public double upper(int point) {
        return value[point] + halfWidth.orElseThrow()[point];
    }

    /** Linear between the points, and constant beyond them. */
    public double interpolate(double x) {
        int found = Arrays.binarySearch(at, x);
        int above = found >= 0 ? found : -found - 1;
        if (above == 0 || above == at.length) {
            return value[Math.min(above, at.length - 1)];
        }
        double share = (x - at[above - 1]) / (at[above] - at[above - 1]);
        return value[above - 1] + share * (value[above] - value[above - 1]);
    }

    public Curve part(int from, int to) {
        return new Curve(
                Arrays.copyOfRange(at, from, to),
                Arrays.copyOfRange(value, from, to),
                halfWidth.map(half -> Arrays.copyOfRange(half, from, to)));
    }

    /** With its points multiplied by one factor and its values by another. */
    public Curve scaled(double points, double values) {
        return new Curve(times(at, points), times(value, values), halfWidth.map(half -> times(half, Math.abs(values))));
    }

    private static double[] times(double[] values, double factor) {
        return Arrays.stream(values).map(value -> value * factor).toArray();
    }
}
