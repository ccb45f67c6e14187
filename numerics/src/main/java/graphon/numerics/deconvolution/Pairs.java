package graphon.numerics.deconvolution;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.basis.Splines;
import graphon.numerics.intake.LabelAxis;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.ejml.simple.SimpleMatrix;

/** The lags between a system's particles, as shares of the label axis. Many particles are stood in for by a sample. */
public final class Pairs {
    private static final int SAMPLE = 256;
    private static final int MOST_LAGS = 401;

    private final LabelAxis axis;
    private final int particles;
    private final double[] places;
    private final double smallest;
    private final double largest;

    /** The labels must not all be the same. */
    public Pairs(double[] labels, LabelAxis axis) {
        this.axis = axis;
        particles = labels.length;
        double[] sorted = Arrays.stream(labels).map(axis::place).sorted().toArray();
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < particles; i++) {
            double gap = Math.abs(axis.offset(sorted[i], sorted[(i + 1) % particles]));
            least = gap > 1e-12 ? Math.min(least, gap) : least;
        }
        smallest = Math.min(least, axis.reach());
        places = sample(sorted, SAMPLE);
        double most = smallest;
        for (double u : places) {
            for (double v : places) {
                most = Math.max(most, Math.abs(axis.offset(u, v)));
            }
        }
        largest = axis.ring() && particles > SAMPLE && most > 0.49 ? axis.reach() : most;
    }

    /** At most so many of the ascending values, at even ranks, both ends among them. */
    public static double[] sample(double[] sorted, int most) {
        double[] sample = new double[Math.min(most, sorted.length)];
        Arrays.setAll(sample, k -> sorted[(int) Math.round((double) k * (sorted.length - 1) / (sample.length - 1))]);
        return sample;
    }

    public int particles() {
        return particles;
    }

    public LabelAxis axis() {
        return axis;
    }

    /** The smallest lag between two distinct labels. */
    public double smallest() {
        return smallest;
    }

    /** The lags at which to report g. Between even labels they are the lags that exist. */
    public double[] lags(boolean directed) {
        int count = Math.clamp(Math.round(largest / smallest), 1, MOST_LAGS);
        double[] lags = new Interval(smallest, largest).points(count);
        return directed
                ? DoubleStream.concat(Arrays.stream(lags), Arrays.stream(lags).map(lag -> -lag))
                        .sorted()
                        .toArray()
                : lags;
    }

    /** The share of the pairs of distinct particles that is nearest to each of the ascending lags. */
    public double[] shares(double[] lags) {
        double[] shares = new double[lags.length];
        for (int i = 0; i < places.length; i++) {
            for (int j = 0; j < places.length; j++) {
                double offset = axis.offset(places[j], places[i]);
                shares[Curve.nearest(lags, lags[0] < 0 ? offset : Math.abs(offset))] += i == j ? 0 : 1;
            }
        }
        double pairs = places.length * (places.length - 1.0);
        return Arrays.stream(shares).map(count -> count / pairs).toArray();
    }

    /** The matrix that takes a graphon's coefficients to those of the degree ∫ G(u, v) dv in the label splines. */
    SimpleMatrix degree(Profile profile, Splines labelSplines) {
        SimpleMatrix degrees = Matrices.rows(places, u -> {
            double[] sum = new double[profile.count()];
            for (double v : places) {
                Matrices.addScaled(sum, 1.0 / places.length, profile.values(u, v));
            }
            return sum;
        });
        return Matrices.leastSquares(Matrices.rows(places, labelSplines::values), degrees);
    }
}
