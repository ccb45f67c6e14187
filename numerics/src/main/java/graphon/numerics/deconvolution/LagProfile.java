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
 * Graphons that depend on the lag alone. A third of the belief goes to Gaussian processes, in every mix of smoothness,
 * length scale, decay and a corner at lag zero. A third goes to the usual decays, from heavy-tailed to nearly a box, with
 * a constant level, a spike or hollow at the shortest lags, or smaller or larger departures; and a third to a peak with a
 * hump or dip beyond it. The data's evidence weighs them all. Leave a common shape out, and the nearest one takes its
 * place with too narrow a band.
 */
final class LagProfile implements Profile {
    private static final double[] SCALES = {0.015, 0.04, 0.06, 0.09, 0.13, 0.2, 0.3, 0.5};
    private static final double[] DECAYS = {0.02, 0.05, 0.1, 0.2, 0.4, 9};
    private static final List<DoubleUnaryOperator> KERNELS = List.of(
            r -> Math.exp(-r * r / 2),
            r -> (1 + Math.sqrt(5) * r + 5.0 / 3 * r * r) * Math.exp(-Math.sqrt(5) * r),
            r -> (1 + r) * Math.exp(-r));
    private static final double[] DEPARTURES = {0.04, 0.16};
    private static final double LEVEL = 0.2;
    private static final double CORE = 0.7;

    private record Decay(DoubleUnaryOperator shape, double logWeight) {}

    private static final List<Decay> DECAY_SHAPES = List.of(
            new Decay(r -> Math.exp(-r * r), 1),
            new Decay(r -> Math.exp(-r), 0),
            new Decay(r -> 1 / (1 + 2 * r * r), 0),
            new Decay(r -> 1 / (1 + 2 * r), -1),
            new Decay(r -> (1 + 2 * r) * Math.exp(-2 * r), -1),
            new Decay(r -> Math.max(0, 1 - r / 1.6), -1),
            new Decay(r -> Math.exp(-Math.pow(r, 3.5)), -1),
            new Decay(r -> Math.exp(-Math.pow(r, 10)), -1));
    private static final double RANGE_RATIO = 1.35;

    /** In log-belief, for each length scale that fits within a process's reach. Couplings are seldom rough. */
    private static final double PRICE_OF_WIGGLE = 0.5;

    /** In log-belief: a corner at lag zero is the rarer case. */
    private static final double CORNER = -1.6;

    /** In log-belief: a model's kernel is often exactly one of the usual decays. */
    private static final double CLASSIC = 0.7;

    /** How strong one direction may be beside the other. */
    private static final double[][] SIDES = {{1, 1}, {1, 0.05}, {0.05, 1}};

    private final LagBasis basis;
    private final double[] nodes;
    private final double[][] interpolation;
    private final List<Prior> priors = new ArrayList<>();

    LagProfile(LagBasis basis) {
        this.basis = basis;
        nodes = basis.nodes();
        interpolation = Matrices.rows(nodes, lag -> Arrays.copyOf(basis.values(lag), nodes.length))
                .invert()
                .toArray2();
        addFamily(processes());
        addFamily(nearDecays());
        addFamily(twoParts());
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
        return priors;
    }

    private void addFamily(List<Prior> family) {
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
        List<Prior> family = new ArrayList<>();
        for (DoubleUnaryOperator kernel : KERNELS) {
            for (double scale : SCALES) {
                for (boolean corner : new boolean[] {false, true}) {
                    double[][] process = process(kernel, scale, corner);
                    for (double decay : DECAYS) {
                        if (scale <= 5 * decay && (scale > SCALES[0] || decay < 5 * scale)) {
                            family.add(new Prior(
                                    enveloped(corner ? curve(decay, 1) : curve(2 * decay, 2), process, 1e-6),
                                    -PRICE_OF_WIGGLE * Math.min(2 * decay, nodes[nodes.length - 1]) / scale
                                            + (corner ? CORNER : 0)));
                        }
                    }
                }
            }
        }
        return family;
    }

    private List<Prior> nearDecays() {
        List<Prior> family = new ArrayList<>();
        double half = Math.sqrt(Math.sqrt(RANGE_RATIO));
        double[][] level = scaled(LEVEL, coefficients(curve(Double.POSITIVE_INFINITY, 1)));
        for (double range = basis.finest(); range < 2; range *= RANGE_RATIO) {
            double[][] departure = enveloped(curve(4 * range, 1), process(KERNELS.get(1), 0.7 * range, false), 1e-3);
            List<double[][]> additions =
                    new ArrayList<>(List.of(level, scaled(CORE, coefficients(curve(range / 3, 1)))));
            for (double size : DEPARTURES) {
                additions.add(scaled(size, departure));
            }
            for (Decay decay : DECAY_SHAPES) {
                // The slope fills the gap between this range and its neighbours.
                double[][] shape = {
                    coefficients(curve(decay.shape, range)),
                    slope(curve(decay.shape, range / half), curve(decay.shape, range * half))
                };
                family.add(new Prior(shape, decay.logWeight + CLASSIC));
                for (double[][] addition : additions) {
                    family.add(new Prior(joined(shape, addition), decay.logWeight));
                }
            }
        }
        return family;
    }

    private static double[][] joined(double[][] columns, double[][] more) {
        double[][] all = Arrays.copyOf(columns, columns.length + more.length);
        System.arraycopy(more, 0, all, columns.length, more.length);
        return all;
    }

    private static double[][] scaled(double size, double[]... columns) {
        double[][] scaled = new double[columns.length][columns[0].length];
        for (int k = 0; k < columns.length; k++) {
            Matrices.addScaled(scaled[k], size, columns[k]);
        }
        return scaled;
    }

    private double[] curve(DoubleUnaryOperator shape, double range) {
        double[] values = new double[nodes.length];
        Arrays.setAll(values, k -> shape.applyAsDouble(nodes[k] / range));
        return values;
    }

    /** A peak at lag zero and a hump or a dip further out, each of any height. */
    private List<Prior> twoParts() {
        List<Prior> family = new ArrayList<>();
        double ratio = 1.6;
        double half = Math.sqrt(Math.sqrt(ratio));
        for (double range = 0.03; range < 0.35; range *= ratio) {
            List<double[][]> peaks = new ArrayList<>();
            for (int power = 1; power <= 2; power++) {
                peaks.add(new double[][] {
                    coefficients(curve(range, power)), slope(curve(range / half, power), curve(range * half, power))
                });
            }
            for (double width = 0.04; width < 0.2; width *= ratio) {
                for (double centre = range + width; centre < nodes[nodes.length - 1] + width / 2; centre += width) {
                    double[][] beyond = {
                        coefficients(hump(centre, width)),
                        slope(hump(centre - width / 8, width), hump(centre + width / 8, width)),
                        slope(hump(centre, width / Math.sqrt(half)), hump(centre, width * Math.sqrt(half)))
                    };
                    family.add(new Prior(joined(peaks.get(0), beyond), Math.log(width) + CORNER));
                    family.add(new Prior(joined(peaks.get(1), beyond), Math.log(width)));
                }
            }
        }
        return family;
    }

    private double[] hump(double centre, double width) {
        return curve(lag -> Math.exp(-Math.pow((lag - centre) / width, 2) / 2), 1);
    }

    private double[] curve(double range, double power) {
        return curve(r -> Math.exp(power == 1 ? -r : -r * r), range);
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
