package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import graphon.numerics.basis.LagBasis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.ejml.dense.row.CommonOps_DDRM;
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
    private static final double[] DEPARTURES = {0.002, 0.01, 0.04, 0.16};
    private static final double RANGE_RATIO = 1.35;

    /** How strong one direction may be beside the other. */
    private static final double[][] SIDES = {{1, 1}, {1, 0.05}, {0.05, 1}};

    private final LagBasis basis;
    private final double[] nodes;
    private final SimpleMatrix interpolation;

    LagProfile(LagBasis basis) {
        this.basis = basis;
        nodes = basis.nodes();
        interpolation = Matrices.rows(nodes, lag -> Arrays.copyOf(basis.values(lag), nodes.length))
                .invert();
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
                .mapToObj(range -> interpolation.mult(curve(range, 1)))
                .map(side -> basis.directed() ? side.concatRows(side) : side)
                .toList();
    }

    @Override
    public List<Prior> priors() {
        List<Prior> priors = new ArrayList<>();
        for (List<SimpleMatrix> family : List.of(processes(), nearDecays())) {
            for (SimpleMatrix atNodes : family) {
                sides(interpolation.mult(atNodes))
                        .forEach(factor -> priors.add(new Prior(factor, -Math.log(family.size()))));
            }
        }
        return priors;
    }

    private List<SimpleMatrix> processes() {
        List<SimpleMatrix> factors = new ArrayList<>();
        for (DoubleUnaryOperator kernel : KERNELS) {
            for (double scale : SCALES) {
                for (boolean corner : new boolean[] {false, true}) {
                    SimpleMatrix process = process(kernel, scale, corner);
                    for (double decay : DECAYS) {
                        if (scale <= 5 * decay && (scale > SCALES[0] || decay < 5 * scale)) {
                            factors.add(enveloped(corner ? curve(decay, 1) : curve(2 * decay, 2), process));
                        }
                    }
                }
            }
        }
        return factors;
    }

    private List<SimpleMatrix> nearDecays() {
        List<SimpleMatrix> factors = new ArrayList<>();
        double step = Math.log(RANGE_RATIO) / 2;
        for (double range = basis.finest(); range < 2; range *= RANGE_RATIO) {
            SimpleMatrix process = process(KERNELS.get(1), range * 0.7, false);
            SimpleMatrix departure = enveloped(curve(2.5 * range, 1), process);
            for (double power : POWERS) {
                // The two slopes fill the gaps between this range and power and their neighbours.
                SimpleMatrix shape = curve(range, power)
                        .concatColumns(
                                curve(range * Math.exp(step / 2), power)
                                        .minus(curve(range * Math.exp(-step / 2), power)),
                                curve(range, power * Math.exp(step / 2))
                                        .minus(curve(range, power * Math.exp(-step / 2))));
                for (double size : DEPARTURES) {
                    factors.add(shape.concatColumns(departure.scale(size)));
                }
            }
        }
        return factors;
    }

    private SimpleMatrix curve(double range, double power) {
        return Matrices.column(Arrays.stream(nodes)
                .map(lag -> Math.exp(-Math.pow(lag / range, power)))
                .toArray());
    }

    /** With no corner, the process is mirrored at lag zero. */
    private SimpleMatrix process(DoubleUnaryOperator kernel, double scale, boolean corner) {
        return Matrices.root(Matrices.rows(
                nodes,
                a -> Arrays.stream(nodes)
                        .map(b -> kernel.applyAsDouble(Math.abs(a - b) / scale)
                                + (corner ? 0 : kernel.applyAsDouble((a + b) / scale)))
                        .toArray()));
    }

    private static SimpleMatrix enveloped(SimpleMatrix envelope, SimpleMatrix factor) {
        SimpleMatrix scaled = factor.copy();
        CommonOps_DDRM.multRows(Matrices.entries(envelope), scaled.getDDRM());
        return scaled;
    }

    private List<SimpleMatrix> sides(SimpleMatrix factor) {
        return basis.directed()
                ? Arrays.stream(SIDES)
                        .map(sizes -> SimpleMatrix.diag(sizes).kron(factor))
                        .toList()
                : List.of(factor);
    }
}
