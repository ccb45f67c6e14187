package graphon.numerics.forms;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.intake.LabelAxis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** Groups of graphons, as tables between label nodes, whose sums can stand for any G of practical interest. */
final class Families {
    private static final double[] SHORT_LAGS = {0.01, 0.025, 0.06};
    private static final double[] BUMP_WIDTHS = {0.05, 0.14};

    private final EdgeLikelihood edges;
    private final LabelAxis axis;

    Families(EdgeLikelihood edges) {
        this.edges = edges;
        axis = edges.axis;
    }

    List<double[][]> constant() {
        return List.<double[][]>of(edges.tabulate((u, v) -> 1));
    }

    /** Functions of the lag: peaks at zero, then narrow and wide bumps. With a side, they are zero on the other. */
    List<List<double[][]>> byLag(int side) {
        return lagShapes().stream()
                .map(group -> group.stream()
                        .map(shape -> edges.tabulate((u, v) -> {
                            double lag = axis.offset(v, u);
                            return side == 0 || side * lag > 0
                                    ? shape.applyAsDouble(Math.abs(lag))
                                    : lag == 0 ? shape.applyAsDouble(0) / 2 : 0;
                        }))
                        .toList())
                .toList();
    }

    private List<List<DoubleUnaryOperator>> lagShapes() {
        List<List<DoubleUnaryOperator>> groups = new ArrayList<>();
        for (double range : SHORT_LAGS) {
            groups.add(List.of(lag -> Math.exp(-lag / range)));
        }
        for (double width : BUMP_WIDTHS) {
            groups.add(centres(axis.reach(), 1.4 * width)
                    .mapToObj(centre -> (DoubleUnaryOperator) lag -> bump(lag - centre, width))
                    .toList());
        }
        return groups;
    }

    /** Symmetric products of bumps: smooth surfaces, a group for each of two widths. */
    List<List<double[][]>> smooth() {
        return DoubleStream.of(0.085, 0.25).mapToObj(this::products).toList();
    }

    private List<double[][]> products(double width) {
        double[] centres = places(1.45 * width);
        List<double[][]> group = new ArrayList<>();
        for (int a = 0; a < centres.length; a++) {
            for (int b = 0; b <= a; b++) {
                double[] one = Arrays.stream(edges.places)
                        .map(bumpAt(centres[a], width))
                        .toArray();
                double[] other = Arrays.stream(edges.places)
                        .map(bumpAt(centres[b], width))
                        .toArray();
                double[][] table = new double[one.length][one.length];
                for (int p = 0; p < one.length; p++) {
                    Matrices.addScaled(table[p], a == b ? one[p] / Math.sqrt(2) : one[p], other);
                    Matrices.addScaled(table[p], a == b ? other[p] / Math.sqrt(2) : other[p], one);
                }
                group.add(table);
            }
        }
        return group;
    }

    /** Short-range couplings whose strength varies along the labels. */
    List<List<double[][]>> ridges() {
        return DoubleStream.of(0.025, 0.08)
                .mapToObj(range -> Arrays.stream(places(0.2))
                        .mapToObj(centre -> edges.tabulate((u, v) -> Math.exp(-Math.abs(axis.offset(u, v)) / range)
                                * (bumpAt(centre, 0.14).applyAsDouble(u)
                                        + bumpAt(centre, 0.14).applyAsDouble(v))))
                        .toList())
                .toList();
    }

    /** One graphon for each pair of communities, which start at the given nodes. */
    List<double[][]> blocks(int[] starts) {
        List<double[][]> group = new ArrayList<>();
        for (int a = 0; a + 1 < starts.length; a++) {
            for (int b = 0; b <= a; b++) {
                double[][] table = new double[edges.size()][edges.size()];
                for (int p = starts[a]; p < starts[a + 1]; p++) {
                    for (int q = starts[b]; q < starts[b + 1]; q++) {
                        table[p][q] = 1;
                        table[q][p] = 1;
                    }
                }
                group.add(table);
            }
        }
        return group;
    }

    private double[] places(double spacing) {
        double[] all = centres(1, spacing).toArray();
        return axis.ring() ? Arrays.copyOf(all, all.length - 1) : all;
    }

    private DoubleUnaryOperator bumpAt(double centre, double width) {
        return place -> bump(axis.offset(centre, place), width);
    }

    private static DoubleStream centres(double length, double spacing) {
        return Arrays.stream(new Interval(0, length).points((int) Math.ceil(length / spacing) + 1));
    }

    private static double bump(double distance, double width) {
        return Math.exp(-distance * distance / (2 * width * width));
    }
}
