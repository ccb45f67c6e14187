package graphon.numerics.deconvolution;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Layout;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/** Turns a fit into a {@link Coupling}. Every band follows from the gradient of its quantity in (g, f). */
final class Readout {
    private static final double CLEARLY = 3;
    private static final int FORCE_POINTS = 121;
    private static final double FORCE_IN_REACHES = 1.2;
    private static final double USUAL_GAP_IN_REACHES = 1.0 / 12;

    private final Design design;
    private final Uncertainty uncertainty;
    private final Pairs pairs;
    private final SimpleMatrix both;
    private final double blur;
    private final double forceUnit;

    /** A quantity and how it moves with (g, f). */
    private record Term(double value, SimpleMatrix gradient) {
        Term times(Term other) {
            return new Term(value * other.value, gradient.scale(other.value).plus(value, other.gradient));
        }

        Term inverse() {
            return new Term(1 / value, gradient.divide(-value * value));
        }

        Term plus(double weight, Term other) {
            return new Term(value + weight * other.value, gradient.plus(weight, other.gradient));
        }
    }

    /** A reading error blurs the states in the rows, so the fit finds F sharpened; {@code blur} is undone here. */
    Readout(Design design, Fit fit, Uncertainty uncertainty, Pairs pairs, Layout layout, double blur) {
        this.design = design;
        this.uncertainty = uncertainty;
        this.pairs = pairs;
        this.blur = blur;
        both = fit.g().concatRows(fit.f());
        forceUnit = pairs.particles() * layout.move() / layout.step();
    }

    /** With {@code absolute}, the design's one force is the true one, in the user's units, and g carries the strength. */
    Coupling coupling(boolean directed, boolean absolute) {
        double[] lags = pairs.lags(directed);
        List<Term> raw = Arrays.stream(lags).mapToObj(this::weight).toList();
        int first = directed ? lags.length / 2 : 0;
        int nearest = directed && sure(raw.get(first - 1)) > sure(raw.get(first)) ? first - 1 : first;
        int anchor = Math.abs(raw.get(nearest).value) >= CLEARLY * uncertainty.standardError(raw.get(nearest).gradient)
                ? nearest
                : IntStream.range(0, lags.length)
                        .boxed()
                        .max(Comparator.comparingDouble(k -> sure(raw.get(k))))
                        .orElseThrow();
        Term scale = absolute ? forceTerm(new double[] {forceUnit}).inverse() : raw.get(anchor);
        Curve graphon = curve(lags, raw.stream().map(scale.inverse()::times).toList());

        double reach = design.force().reach() * (design.force().wrap().wraps() ? 1 : FORCE_IN_REACHES);
        double[] z = new Interval(-reach, reach).points(FORCE_POINTS);
        Curve force = informed(
                curve(z, Arrays.stream(z).mapToObj(at -> force(at).times(scale)).toList()));

        double[] shares = pairs.shares(lags);
        double length = pairs.axis().length();
        double gap = Double.parseDouble(
                Numbers.significant(USUAL_GAP_IN_REACHES * design.force().reach(), 1));
        Term slope = sum(List.of(force(-gap), force(gap)), new double[] {0.5 / gap, -0.5 / gap});
        return new Coupling(
                new Graphon.ByLag(graphon.scaled(length, 1), lags[anchor] * length),
                force,
                anchor != nearest && !absolute,
                gap,
                norm(graphon.halfWidth().orElseThrow(), shares) / norm(graphon.value(), shares),
                figure(sum(raw, widths(lags, length)).times(raw.get(anchor).inverse())),
                figure(sum(raw, shares).times(slope)));
    }

    private Term weight(double lag) {
        SimpleMatrix row =
                Matrices.column(design.profile().values(lag, 0)).concatRows(new SimpleMatrix(design.forceCount(), 1));
        return new Term(row.dot(both), row);
    }

    private Term force(double z) {
        return forceTerm(Matrices.entries(Matrices.transposedTimes(
                        design.forces(), Matrices.column(design.force().blurred(z, blur)))
                .scale(forceUnit)));
    }

    private Term forceTerm(double[] onForces) {
        SimpleMatrix row = new SimpleMatrix(design.lags(), 1).concatRows(Matrices.column(onForces));
        return new Term(row.dot(both), row);
    }

    private Term sum(List<Term> terms, double[] weights) {
        Term sum = new Term(0, both.scale(0));
        for (int k = 0; k < weights.length; k++) {
            sum = sum.plus(weights[k], terms.get(k));
        }
        return sum;
    }

    /** The trapezoid rule, with g constant below the smallest lag. A directed g has its two sides added. */
    private static double[] widths(double[] lags, double length) {
        double[] widths = new double[lags.length];
        Arrays.setAll(
                widths,
                k -> length
                        * ((k + 1 < lags.length ? (lags[k] + lags[k + 1]) / 2 : lags[k])
                                - (k > 0 ? (lags[k - 1] + lags[k]) / 2 : Math.min(0, lags[0]))));
        return widths;
    }

    private Coupling.Figure figure(Term term) {
        return new Coupling.Figure(term.value, Curve.Z95 * uncertainty.standardError(term.gradient));
    }

    private Curve curve(double[] at, List<Term> terms) {
        List<Coupling.Figure> figures = terms.stream().map(this::figure).toList();
        return new Curve(
                at,
                figures.stream().mapToDouble(Coupling.Figure::value).toArray(),
                Optional.of(
                        figures.stream().mapToDouble(Coupling.Figure::halfWidth).toArray()));
    }

    /** The size that a weight surely has. */
    private double sure(Term weight) {
        return Math.abs(weight.value) - figure(weight).halfWidth();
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

    private static double norm(double[] values, double[] shares) {
        return Math.sqrt(IntStream.range(0, values.length)
                .mapToDouble(k -> shares[k] * values[k] * values[k])
                .sum());
    }
}
