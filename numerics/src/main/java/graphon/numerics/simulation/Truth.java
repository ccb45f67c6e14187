package graphon.numerics.simulation;

import graphon.numerics.Curve;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.deconvolution.Pairs;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Topology;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Holds an estimate against the system that made its readings. The truth is scaled as the estimate was. */
public record Truth(ParticleSystem system) {
    private static final int SAMPLE = 192;
    private static final int PLACES = 64;

    /** The true force, at the points of the estimated one. */
    public Optional<Curve> force(Estimate estimate) {
        return estimate.curves()
                .flatMap(curves -> curves.force().map(found -> {
                    double scale = scale(estimate, curves.graphon());
                    DoubleUnaryOperator force = z -> system.dimension() == 1
                            ? system.force().applyAsDouble(z)
                            : Math.signum(z) * system.force().applyAsDouble(Math.abs(z));
                    return new Curve(
                            found.at(),
                            Arrays.stream(found.at())
                                    .map(z -> force.applyAsDouble(z) / scale)
                                    .toArray(),
                            Optional.empty());
                }));
    }

    /** The true weight with which a particle at one label is pulled by one at another, for an estimate with curves. */
    public DoubleBinaryOperator weights(Estimate estimate) {
        double scale = scale(estimate, estimate.curves().orElseThrow().graphon());
        ParticleSystem then = during(estimate);
        return (on, from) -> scale * then.weight(place(on, estimate), place(from, estimate));
    }

    /** The true weight by lag, averaged over pairs. */
    public Optional<Curve> graphon(Estimate estimate) {
        return estimate.byLag().map(found -> {
            double[] lags = found.curve().at();
            double scale = scale(estimate, found);
            return new Curve(
                    lags,
                    Arrays.stream(lags).map(lag -> scale * atLag(lag, estimate)).toArray(),
                    Optional.empty());
        });
    }

    /** The relative L² error of G over pairs of distinct particles. */
    public Optional<Double> error(Estimate estimate) {
        return estimate.curves().map(Estimate.Curves::graphon).map(found -> {
            double[] labels = sample(estimate);
            DoubleBinaryOperator weights = weights(estimate);
            double errors = 0;
            double squares = 0;
            for (double on : labels) {
                for (double from : labels) {
                    if (on != from) {
                        double truth = weights.applyAsDouble(on, from);
                        errors += Math.pow(found.weight(on, from, axis(estimate)) - truth, 2);
                        squares += truth * truth;
                    }
                }
            }
            return Math.sqrt(errors / squares);
        });
    }

    private double scale(Estimate estimate, Graphon found) {
        if (found instanceof Graphon.ByLag byLag) {
            return byLag.curve().interpolate(byLag.scaledAt()) / atLag(byLag.scaledAt(), estimate);
        }
        double[] labels = sample(estimate);
        double estimated = 0;
        double truth = 0;
        for (int k = 1; k < labels.length; k++) {
            estimated += found.weight(labels[k], labels[k - 1], axis(estimate));
            truth += during(estimate).weight(place(labels[k], estimate), place(labels[k - 1], estimate));
        }
        return estimated / truth;
    }

    private static double[] sample(Estimate estimate) {
        return Pairs.sample(Arrays.stream(estimate.labels()).sorted().toArray(), SAMPLE);
    }

    private static LabelAxis axis(Estimate estimate) {
        return estimate.findings().orElseThrow().layout().labels();
    }

    /** The length in labels of the system's [0, 1], which reaches half a spacing beyond the end labels. */
    private static double extent(Estimate estimate) {
        return axis(estimate).length()
                * (axis(estimate).ring() ? 1 : 1 + axis(estimate).spacing());
    }

    private static double place(double label, Estimate estimate) {
        LabelAxis axis = axis(estimate);
        return (axis.place(label) + axis.spacing() / 2) * axis.length() / extent(estimate);
    }

    private ParticleSystem during(Estimate estimate) {
        return system.over(estimate.findings().orElseThrow().span());
    }

    private double atLag(double inLabels, Estimate estimate) {
        ParticleSystem then = during(estimate);
        double lag = inLabels / extent(estimate);
        double room = system.topology() == Topology.RING ? 1 : 1 - Math.abs(lag);
        return IntStream.range(0, PLACES)
                .mapToDouble(k -> (k + 0.5) / PLACES * room)
                .map(low -> lag >= 0 ? then.weight((low + lag) % 1, low) : then.weight(low, (low - lag) % 1))
                .average()
                .orElseThrow();
    }
}
