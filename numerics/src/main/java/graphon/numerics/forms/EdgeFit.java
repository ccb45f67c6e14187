package graphon.numerics.forms;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import java.util.Arrays;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/**
 * A directed or general graphon and its force, from the edge sums, in the user's units.
 *
 * @param logEvidence relative to no coupling
 * @param vagueness the band's half-width over the graphon, in L² over pairs of particles
 */
public record EdgeFit(Graphon graphon, Curve force, double logEvidence, double vagueness) {
    private static final int FORCE_POINTS = 101;

    static EdgeFit of(EdgeLikelihood edges, GroupFit fit, double[] f, Grid grid, boolean directed) {
        int size = edges.size();
        double[][] weights = fit.weights();
        double[] neighbours = neighbours(edges, fit, weights, directed);
        double scale = Matrices.dot(neighbours, Matrices.entries(fit.mean()));
        double[][] covariance = fit.covariance().toArray2();
        double[][] value = new double[size][size];
        double[][] half = new double[size][size];
        for (int p = 0; p < size; p++) {
            for (int q = 0; q < size; q++) {
                value[p][q] = weights[p][q] / scale;
                double[] gradient = fit.row(p, q);
                Matrices.addScaled(gradient, -value[p][q], neighbours);
                half[p][q] = Curve.Z95
                        * Math.sqrt(Math.max(0, Matrices.dot(gradient, Matrices.times(covariance, gradient))))
                        / Math.abs(scale);
            }
        }
        double vagueness = Math.sqrt(edges.overPairs((p, q) -> half[p][q] * half[p][q])
                / edges.overPairs((p, q) -> value[p][q] * value[p][q]));
        Graphon.General surface = new Graphon.General(
                Arrays.stream(edges.places).map(edges.axis::label).toArray(), value, half);
        double scaleDoubt = Matrices.dot(neighbours, Matrices.times(covariance, neighbours)) / (scale * scale);
        Curve force = force(f, forceCovariance(edges.onForce(weights)), scaleDoubt, grid);
        Layout layout = grid.layout();
        return new EdgeFit(
                directed ? byLag(surface, edges.axis) : surface,
                force.scaled(1, scale * Arrays.stream(edges.members).sum() * layout.move() / layout.step()),
                fit.logEvidence(),
                vagueness);
    }

    /** Moves the strength from F to G, by the factor that brings F closest to the known one where it is best known. */
    public EdgeFit withKnownForce(DoubleUnaryOperator known) {
        Curve core = force.part(FORCE_POINTS / 2 + 1, 3 * FORCE_POINTS / 4);
        double[] values = Arrays.stream(core.at()).map(known).toArray();
        double factor = Matrices.dot(core.value(), values) / Matrices.dot(values, values);
        return new EdgeFit(graphon.times(factor), force.scaled(1, 1 / factor), logEvidence, vagueness);
    }

    static SimpleMatrix forceCovariance(SimpleMatrix informationAndPull) {
        SimpleMatrix information = informationAndPull.cols(0, PlainForces.COUNT);
        return Matrices.inverse(information.plus(1e-4, Matrices.diagonal(information, 1e-2)));
    }

    /** The mean weight between neighbouring labels; of a directed graphon, in its stronger direction. */
    private static double[] neighbours(EdgeLikelihood edges, GroupFit fit, double[][] weights, boolean directed) {
        double forward = IntStream.range(1, weights.length)
                .mapToDouble(p -> weights[p][p - 1])
                .sum();
        double backward = IntStream.range(1, weights.length)
                .mapToDouble(p -> weights[p - 1][p])
                .sum();
        double[] row = new double[fit.family().size()];
        double pairs =
                directed ? weights.length - 1 : Arrays.stream(edges.members).sum() - 1;
        for (int p = 0; p < weights.length; p++) {
            Matrices.addScaled(row, directed ? 0 : (edges.members[p] - 1) / pairs, fit.row(p, p));
            if (p > 0) {
                Matrices.addScaled(
                        row, 1 / pairs, Math.abs(forward) > Math.abs(backward) ? fit.row(p, p - 1) : fit.row(p - 1, p));
            }
        }
        return row;
    }

    /** The weights depend on the signed lag alone, so the first node's row and column hold them all. */
    private static Graphon.ByLag byLag(Graphon.General surface, LabelAxis axis) {
        TreeMap<Double, int[]> pairs = new TreeMap<>();
        for (int p = 1; p < surface.label().length; p++) {
            double lag = axis.offset(axis.place(surface.label()[0]), axis.place(surface.label()[p])) * axis.length();
            pairs.put(lag, new int[] {p, 0});
            if (!axis.ring()) {
                pairs.put(-lag, new int[] {0, p});
            }
        }
        Function<double[][], double[]> along = table -> pairs.values().stream()
                .mapToDouble(pair -> table[pair[0]][pair[1]])
                .toArray();
        Curve curve = new Curve(
                pairs.keySet().stream().mapToDouble(Double::doubleValue).toArray(),
                along.apply(surface.value()),
                Optional.of(along.apply(surface.halfWidth())));
        double nearest = surface.label()[1] - surface.label()[0];
        return new Graphon.ByLag(curve, surface.value()[1][0] > surface.value()[0][1] ? nearest : -nearest);
    }

    private static Curve force(double[] f, SimpleMatrix covariance, double scaleDoubt, Grid grid) {
        double[] s = new Interval(-1, 1).points(FORCE_POINTS);
        PlainForces plain = grid.force().plain();
        double[] value =
                Arrays.stream(s).map(at -> Matrices.dot(f, plain.values(at))).toArray();
        double[] half = new double[s.length];
        Arrays.setAll(
                half,
                k -> Curve.Z95
                        * Math.sqrt(Matrices.quadratic(covariance, Matrices.column(plain.values(s[k])))
                                + scaleDoubt * value[k] * value[k]));
        return new Curve(s, value, Optional.of(half)).scaled(grid.force().reach(), 1);
    }
}
