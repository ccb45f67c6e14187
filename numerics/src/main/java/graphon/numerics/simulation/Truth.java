package graphon.numerics.simulation;

import graphon.numerics.deconvolution.Curve;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Topology;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Holds an estimate against the system that made its readings. */
public record Truth(ParticleSystem system) {
    private static final int SAMPLE = 192;
    private static final int PLACES = 64;

    /** The true weight by lag, averaged over pairs and scaled like the estimate. */
    public Optional<Curve> graphon(Estimate estimate) {
        return estimate.curves().map(curves -> graphon(estimate.findings().orElseThrow(), curves));
    }

    /** The relative L² error of G over pairs of distinct particles. */
    public Optional<Double> error(Estimate estimate) {
        return estimate.curves().map(curves -> error(estimate.findings().orElseThrow(), curves));
    }

    private Curve graphon(Estimate.Findings findings, Estimate.Curves curves) {
        double[] lags = curves.graphon().at();
        double scale = scale(findings, curves);
        return new Curve(
                lags,
                Arrays.stream(lags)
                        .map(lag -> scale * atLag(lag / extent(findings)))
                        .toArray(),
                Optional.empty());
    }

    private double error(Estimate.Findings findings, Estimate.Curves curves) {
        int count = Math.min(SAMPLE, system.particles());
        double[] places = IntStream.range(0, count)
                .mapToDouble(k -> system.place((int) Math.round(k * (system.particles() - 1.0) / (count - 1))))
                .toArray();
        double scale = scale(findings, curves);
        boolean directed = curves.graphon().at()[0] < 0;
        double errors = 0;
        double squares = 0;
        for (double u : places) {
            for (double v : places) {
                if (u != v) {
                    double lag = findings.layout().labels().offset(v, u) * extent(findings);
                    double truth = scale * system.weight(u, v);
                    errors += Math.pow(curves.graphon().interpolate(directed ? lag : Math.abs(lag)) - truth, 2);
                    squares += truth * truth;
                }
            }
        }
        return Math.sqrt(errors / squares);
    }

    private double scale(Estimate.Findings findings, Estimate.Curves curves) {
        return curves.graphon().interpolate(curves.scaledAt()) / atLag(curves.scaledAt() / extent(findings));
    }

    /** The length in labels of the system's [0, 1], which reaches half a spacing beyond the end labels. */
    private double extent(Estimate.Findings findings) {
        LabelAxis axis = findings.layout().labels();
        return axis.ring() ? axis.length() : axis.length() * system.particles() / (system.particles() - 1);
    }

    private double atLag(double lag) {
        double room = system.topology() == Topology.RING ? 1 : 1 - Math.abs(lag);
        return IntStream.range(0, PLACES)
                .mapToDouble(k -> (k + 0.5) / PLACES * room)
                .map(low -> lag >= 0 ? system.weight((low + lag) % 1, low) : system.weight(low, (low - lag) % 1))
                .average()
                .orElseThrow();
    }
}
