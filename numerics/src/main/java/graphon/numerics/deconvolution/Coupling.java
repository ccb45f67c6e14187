package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/**
 * The graphon and the pair force, in the user's units.
 *
 * @param graphon scaled to 1 at the lag {@code scaledAt}
 * @param scaledAtPeak the weight at the smallest lag was not clearly above zero, so the peak was used
 * @param usualGap a difference of states that coupled particles often have: one at which F is well known
 * @param vagueness the band's half-width over the graphon, in L² over pairs of particles
 */
public record Coupling(
        Curve graphon, Curve force, double scaledAt, boolean scaledAtPeak, double usualGap, double vagueness) {
    private static final double CLEARLY = 3;
    private static final int FORCE_POINTS = 121;
    private static final double FORCE_IN_REACHES = 1.2;

    /** A reading error blurs the states in the rows, so the fit finds F sharpened; {@code blur} is undone here. */
    static Coupling of(
            Design design,
            Fit fit,
            Uncertainty uncertainty,
            Pairs pairs,
            Layout layout,
            boolean directed,
            double blur) {
        double[] lags = pairs.lags(directed);
        SimpleMatrix noForce = new SimpleMatrix(design.forceCount(), 1);
        List<SimpleMatrix> rows = Arrays.stream(lags)
                .mapToObj(
                        lag -> Matrices.column(design.profile().values(lag, 0)).concatRows(noForce))
                .toList();
        SimpleMatrix both = fit.g().concatRows(fit.f());
        double[] raw = rows.stream().mapToDouble(both::dot).toArray();
        int first = directed ? lags.length / 2 : 0;
        int nearest = directed && Math.abs(raw[first - 1]) > Math.abs(raw[first]) ? first - 1 : first;
        int anchor = nearest;
        if (Math.abs(raw[nearest]) < CLEARLY * uncertainty.standardError(rows.get(nearest))) {
            for (int point = 0; point < lags.length; point++) {
                anchor = sure(raw, rows, uncertainty, point) > sure(raw, rows, uncertainty, anchor) ? point : anchor;
            }
        }
        double scale = raw[anchor];
        SimpleMatrix scaleRow = rows.get(anchor);
        double[] value = Arrays.stream(raw).map(g -> g / scale).toArray();
        double[] half = new double[lags.length];
        Arrays.setAll(
                half,
                k -> Uncertainty.Z95
                        * uncertainty.standardError(
                                rows.get(k).plus(-value[k], scaleRow).divide(scale)));

        double reach = design.force().reach() * (layout.wrap().wraps() ? 1 : FORCE_IN_REACHES);
        double[] z = new Interval(-reach, reach).points(FORCE_POINTS);
        double[] force = new double[z.length];
        double[] forceHalf = new double[z.length];
        for (int k = 0; k < z.length; k++) {
            SimpleMatrix row = new SimpleMatrix(design.lags(), 1)
                    .concatRows(Matrices.transposedTimes(
                            design.forces(), Matrices.column(design.force().blurred(z[k], blur))));
            force[k] = scale * row.dot(both);
            forceHalf[k] =
                    Uncertainty.Z95 * uncertainty.standardError(row.scale(scale).plus(row.dot(both), scaleRow));
        }
        double length = layout.labels().length();
        Curve informed = informed(new Curve(z, force, Optional.of(forceHalf)));
        return new Coupling(
                new Curve(lags, value, Optional.of(half)).scaled(length, 1),
                informed.scaled(1, pairs.particles() * layout.move() / layout.step()),
                lags[anchor] * length,
                anchor != nearest,
                Double.parseDouble(Numbers.significant(design.force().reach() / 12, 1)),
                norm(half, pairs.shares(lags)) / norm(value, pairs.shares(lags)));
    }

    /** Few coupled pairs are far apart in state. F ends where its band outgrows all of F that is nearer to zero. */
    private static Curve informed(Curve force) {
        double[] half = force.halfWidth().orElseThrow();
        int middle = half.length / 2;
        int kept = 0;
        for (double largest = 0; kept < middle; kept++) {
            int above = middle + kept;
            int below = middle - kept;
            largest = Math.max(
                    largest,
                    Math.max(
                            Math.abs(force.value()[above]) - half[above],
                            Math.abs(force.value()[below]) - half[below]));
            if (kept > middle / 4 && Math.min(half[above], half[below]) > largest) {
                break;
            }
        }
        return force.part(middle - kept, middle + kept + 1);
    }

    /** The size that a weight surely has. */
    private static double sure(double[] raw, List<SimpleMatrix> rows, Uncertainty uncertainty, int point) {
        return Math.abs(raw[point]) - Uncertainty.Z95 * uncertainty.standardError(rows.get(point));
    }

    private static double norm(double[] values, double[] shares) {
        return Math.sqrt(IntStream.range(0, values.length)
                .mapToDouble(k -> shares[k] * values[k] * values[k])
                .sum());
    }
}
