package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import graphon.numerics.basis.LagBasis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.ejml.simple.SimpleMatrix;

/**
 * Graphons that depend on the lag alone. Half of the belief goes to Gaussian processes, in every mix of smoothness,
 * length scale, decay and a corner at lag zero. The other half goes to the curves exp(-(lag / ℓ)^p), from exponential
 * through Gaussian to nearly a box, with smaller or larger departures from them. The data's evidence weighs them all.
 */
final class LagProfile implements Profile {
    private static final double[] SCALES = {0.015, 0.04, 0.06, 0.09, 0.13, 0.2, 0.3, 0.5};
    private static final double[] DECAYS = {0.02, 0.05, 0.1, 0.2, 0.4, 9};
    private static final List<DoubleUnaryOperator> KERNELS = List.of(
            r -> Math.exp(-r * r / 2),
            r -> (1 + Math.sqrt(5) * r + 5.0 / 3 * r * r) * Math.exp(-Math.sqrt(5) * r),
            r -> (1 + r) * Math.exp(-r));
    private static final double[] POWERS = {1, 1.4, 2, 3, 6};
    private static final double[] DEPARTURES = {0, 0.02, 0.12};
    private static final double RANGE_RATIO = 1.35;

    /** How strong one direction may be beside the other. */
    private static final double[][] SIDES = {{1, 1}, {1, 0.05}, {0.05, 1}};

    private final LagBasis basis;
    private final double[] nodes;
    private final double[][] interpolation;

    LagProfile(LagBasis basis) {
        this.basis = basis;
        nodes = basis.nodes();
        interpolation = Matrices.rows(nodes, lag -> Arrays.copyOf(basis.values(lag), nodes.length))
                .invert()
                .toArray2();
    }

    @Override
    public int count() {
        return basis.count();
    }

    @Override
    public double[] values(double u, double v) {
        return basis.values(u - v);
    }

    @Override
    public List<SimpleMatrix> starts() {
        return DoubleStream.of(0.02, 0.06, 0.2, 0.6)
                .mapToObj(range -> Matrices.column(coefficients(curve(range, 1))))
                .map(side -> basis.directed() ? side.concatRows(side) : side)
                .toList();
    }

    @Override
    public List<Prior> priors() {
        List<Prior> priors = new ArrayList<>();
        addFamily(processes(), priors);
        addFamily(nearDecays(), priors);
        return priors;
    }

    private void addFamily(List<Prior> family, List<Prior> priors) {
        double total = family.stream()
                .mapToDouble(prior -> Math.exp(prior.logWeight()))
                .sum();
        for (Prior prior : family) {
            double logWeight = prior.logWeight() - Math.log(total);
            if (!basis.directed()) {
                priors.add(new Prior(prior.columns(), logWeight));
                continue;
            }
            for (double[] sizes : SIDES) {
                priors.add(new Prior(
                        SimpleMatrix.diag(sizes)
                                .kron(new SimpleMatrix(prior.columns()))
                                .toArray2(),
                        logWeight));
            }
        }
    }

    private List<Prior> processes() {
        List<Prior> priors = new ArrayList<>();
        for (DoubleUnaryOperator kernel : KERNELS) {
            for (double scale : SCALES) {
                for (boolean corner : new boolean[] {false, true}) {
                    double[][] process = process(kernel, scale, corner);
                    for (double decay : DECAYS) {
                        if (scale <= 5 * decay && (scale > SCALES[0] || decay < 5 * scale)) {
                            priors.add(new Prior(
                                    enveloped(corner ? curve(decay, 1) : curve(2 * decay, 2), process, 1e-6), 0));
                        }
                    }
                }
            }
        }
        return priors;
    }

    private List<Prior> nearDecays() {
        List<Prior> priors = new ArrayList<>();
        double half = Math.sqrt(Math.sqrt(RANGE_RATIO));
        for (double range = basis.finest(); range < 2; range *= RANGE_RATIO) {
            double[][] departure = enveloped(curve(2.5 * range, 1), process(KERNELS.get(1), 0.7 * range, false), 1e-3);
            for (double power : POWERS) {
                // The two slopes fill the gaps between this range and power and their neighbours.
                List<double[]> shape = List.of(
                        coefficients(curve(range, power)),
                        slope(curve(range / half, power), curve(range * half, power)),
                        slope(curve(range, power / half), curve(range, power * half)));
                for (double size : DEPARTURES) {
                    List<double[]> columns = new ArrayList<>(shape);
                    for (int k = 0; k < departure.length && size > 0; k++) {
                        columns.add(new double[nodes.length]);
                        Matrices.addScaled(columns.get(columns.size() - 1), size, departure[k]);
                    }
                    priors.add(new Prior(columns.toArray(double[][]::new), 0));
                }
            }
        }
        return priors;
    }

    private double[] curve(double range, double power) {
        double[] values = new double[nodes.length];
        Arrays.setAll(values, k -> Math.exp(-Math.pow(nodes[k] / range, power)));
        return values;
    }

    private double[] slope(double[] low, double[] high) {
        Matrices.addScaled(high, -1, low);
        return coefficients(high);
    }

    private double[] coefficients(double[] atNodes) {
        return Matrices.times(interpolation, atNodes);
    }

    /** The covariance at the nodes. With no corner, the process is mirrored at lag zero. */
    private double[][] process(DoubleUnaryOperator kernel, double scale, boolean corner) {
        double[][] covariance = new double[nodes.length][nodes.length];
        for (int a = 0; a < nodes.length; a++) {
            for (int b = 0; b <= a; b++) {
                double mirrored = corner ? 0 : kernel.applyAsDouble((nodes[a] + nodes[b]) / scale);
                covariance[a][b] = kernel.applyAsDouble((nodes[a] - nodes[b]) / scale) + mirrored;
                covariance[b][a] = covariance[a][b];
            }
        }
        return covariance;
    }

    private double[][] enveloped(double[] envelope, double[][] process, double tolerance) {
        double[][] covariance = new double[nodes.length][nodes.length];
        for (int a = 0; a < nodes.length; a++) {
            for (int b = 0; b < nodes.length; b++) {
                covariance[a][b] = envelope[a] * process[a][b] * envelope[b];
            }
        }
        return Matrices.root(covariance, tolerance).stream()
                .map(this::coefficients)
                .toArray(double[][]::new);
    }
}
