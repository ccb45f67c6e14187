package graphon.numerics.simulation;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Topology;
import graphon.numerics.intake.Wrap;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * The paper's system, dX_i = (1/n) Σ_j G(u_i, u_j) [F(X_i - X_j) + V(X_i)] dt + σ(X_i) dB_i with u_i = (i + ½) / n, and
 * how it is sampled. In several dimensions V and σ act along each axis, and F along the line between two particles.
 *
 * @param randomDegree draw edges at random, at most this many for each particle on average; empty for fixed weights
 */
public record ParticleSystem(
        int particles,
        int dimension,
        Topology topology,
        Wrap wrap,
        Sampling sampling,
        DoubleBinaryOperator graphon,
        DoubleUnaryOperator force,
        DoubleUnaryOperator external,
        DoubleUnaryOperator sigma,
        InitialLaw initial,
        OptionalInt randomDegree,
        Optional<Fitted> fitted,
        Optional<Later> later) {

    /** From this time on, the system has another graphon. */
    public record Later(double time, DoubleBinaryOperator graphon) {}

    /** What a system fitted to a record has beyond the paper's: labels of its own, and a further drift a(u, x). */
    public record Fitted(double[] labels, double[] places, DoubleBinaryOperator freeTerm) {}

    /** Readings at 0, dt, ..., steps · dt, with so many Euler steps between two. */
    public record Sampling(int steps, double dt, int substeps) {}

    /** A particle's first state along an axis, from a standard normal and a uniform draw. */
    public interface InitialLaw {
        double state(double u, int axis, double normal, double uniform);
    }

    public ParticleSystem {
        if (particles < 1 || particles > Layout.MOST_PARTICLES) {
            throw new InputException("particles must be from 1 to " + Numbers.count(Layout.MOST_PARTICLES) + ".");
        }
        if (dimension < 1 || dimension > Readings.MAX_DIMENSION) {
            throw new InputException("dimension must be from 1 to " + Readings.MAX_DIMENSION + ".");
        }
        if (sampling.steps < 1
                || sampling.substeps < 1
                || !(sampling.dt > 0)
                || randomDegree.orElse(1) < 1
                || wrap.period() < 0) {
            throw new InputException("steps, substeps, dt, most-degree and state-period must be above zero.");
        }
    }

    /** The system with the graphon that it has on average over a span of time. */
    ParticleSystem over(Interval span) {
        if (later.isEmpty()) {
            return this;
        }
        double share = span.low() >= later.get().time
                ? 1
                : Math.max(0, span.high() - later.get().time) / Math.max(span.length(), Double.MIN_NORMAL);
        DoubleBinaryOperator mixed = (u, v) -> (1 - share) * graphon.applyAsDouble(u, v)
                + share * later.get().graphon.applyAsDouble(u, v);
        return new ParticleSystem(
                particles,
                dimension,
                topology,
                wrap,
                sampling,
                mixed,
                force,
                external,
                sigma,
                initial,
                randomDegree,
                fitted,
                Optional.empty());
    }

    public double place(int particle) {
        return fitted.isPresent() ? Math.min(1 - 1e-12, fitted.get().places[particle]) : (particle + 0.5) / particles;
    }

    public double label(int particle) {
        return fitted.isPresent() ? fitted.get().labels[particle] : particle;
    }

    public long readings() {
        return particles * (sampling.steps + 1L);
    }

    /** G at two places, which must be a number. */
    double weight(double u, double v) {
        double weight = graphon.applyAsDouble(u, v);
        if (!Double.isFinite(weight)) {
            throw new InputException("The graphon is not a finite number at u = " + Numbers.brief(u) + ", v = "
                    + Numbers.brief(v) + ".");
        }
        return weight;
    }

    /** G between every two of the places. */
    double[][] weights(double[] places) {
        return Arrays.stream(places)
                .mapToObj(u -> Arrays.stream(places).map(v -> weight(u, v)).toArray())
                .toArray(double[][]::new);
    }
}
