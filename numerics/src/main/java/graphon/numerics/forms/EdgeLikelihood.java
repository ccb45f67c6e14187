package graphon.numerics.forms;

import graphon.numerics.Matrices;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.fold.EdgeSums;
import graphon.numerics.fold.Sums;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/**
 * The likelihood of the weights G(p, q) between label nodes, for a given force: exp Σ_p (h_pᵀG_p - G_pᵀH_p G_p / 2), where
 * G_p is row p. Each node has a free term of its own, which is integrated out. Cost: nodes³ to set up, and nodes² · L²
 * to restrict to a family of L graphons.
 */
final class EdgeLikelihood {
    private static final int K = PlainForces.COUNT;

    /** Of the mean number for a particle. */
    private static final double FEW_STEPS = 0.1;

    /** The nodes that hold particles: their mean places, ascending, and how many particles each has. */
    final double[] places;

    final double[] members;
    final LabelAxis axis;

    /** By row p: the sums over the columns q · K + k and the rate, given the free term. */
    private final List<double[][]> sums = new ArrayList<>();

    private final double noise;

    /** By node: whether its particles gave steps, as a stuck or copying sensor does not. */
    private final boolean[] stepped;

    /** H and h. */
    record Rows(List<SimpleMatrix> information, double[][] pull) {
        /** The information on the coefficients of some graphons, with their pull as a last column. */
        SimpleMatrix restrictedTo(List<double[][]> family) {
            SimpleMatrix total = new SimpleMatrix(family.size(), family.size() + 1);
            for (int p = 0; p < pull.length; p++) {
                int row = p;
                SimpleMatrix basis = new SimpleMatrix(
                                family.stream().map(graphon -> graphon[row]).toArray(double[][]::new))
                        .transpose();
                SimpleMatrix right = Matrices.transposedTimes(basis, information.get(p))
                        .transpose()
                        .concatColumns(Matrices.column(pull[p]));
                Matrices.addScaled(
                        Matrices.entries(total), 1, Matrices.entries(Matrices.transposedTimes(basis, right)));
            }
            return total;
        }
    }

    EdgeLikelihood(EdgeSums edges, double[] labels, double dispersion) {
        Layout layout = edges.grid().layout();
        axis = layout.labels();
        int nodes = EdgeSums.nodes(layout);
        double[] counts = new double[nodes];
        double[] offsets = new double[nodes];
        double intervals = EdgeSums.intervals(layout);
        for (double label : labels) {
            int node = EdgeSums.node(axis.place(label), layout);
            counts[node]++;
            offsets[node] += axis.offset(node / intervals, axis.place(label));
        }
        int[] used = IntStream.range(0, nodes).filter(node -> counts[node] > 0).toArray();
        members = Arrays.stream(used).mapToDouble(node -> counts[node]).toArray();
        places = Arrays.stream(used)
                .mapToDouble(node -> node / intervals + offsets[node] / counts[node])
                .toArray();

        int fields = edges.grid().free().fields();
        int[] kept = IntStream.concat(
                        Arrays.stream(used).flatMap(node -> IntStream.range(node * K, (node + 1) * K)),
                        IntStream.of(nodes * K + fields))
                .toArray();
        double squares = 0;
        for (int node : used) {
            Sums own = edges.byNode().get(node);
            double[][] given = own == null
                    ? new double[kept.length][kept.length]
                    : givenFreeTerm(Sums.total(List.of(own)).toArray2(), nodes * K, fields, kept);
            squares += given[kept.length - 1][kept.length - 1];
            sums.add(given);
        }
        noise = Math.max(1e-9, dispersion * squares / Math.max(1, edges.steps() - used.length * fields));
        stepped = new boolean[used.length];
        for (int p = 0; p < used.length; p++) {
            // A step is weighed by its precision, so each adds about as much to the squares.
            stepped[p] =
                    sums.get(p)[kept.length - 1][kept.length - 1] / members[p] >= FEW_STEPS * squares / labels.length;
        }
    }

    boolean haveSteps(int p, int q) {
        return stepped[p] && stepped[q];
    }

    /** Eliminates the free term's columns one by one, but for those that the node's states never reached. */
    private static double[][] givenFreeTerm(double[][] all, int first, int fields, int[] kept) {
        double negligible = 1e-5
                * IntStream.range(first, first + fields)
                        .mapToDouble(s -> all[s][s])
                        .sum();
        for (int s = first; s < first + fields; s++) {
            double[] pivot = all[s].clone();
            for (int row = 0; row < all.length && pivot[s] > negligible; row++) {
                Matrices.addScaled(all[row], -pivot[row] / pivot[s], pivot);
            }
        }
        double[][] given = new double[kept.length][kept.length];
        for (int a = 0; a < kept.length; a++) {
            for (int b = 0; b < kept.length; b++) {
                given[a][b] = all[kept[a]][kept[b]];
            }
        }
        return given;
    }

    int size() {
        return places.length;
    }

    /** For the force Σ f_k F_k. */
    Rows rows(double[] f) {
        int size = size();
        List<SimpleMatrix> information = new ArrayList<>();
        double[][] pull = new double[size][size];
        for (int p = 0; p < size; p++) {
            double[][] own = sums.get(p);
            double[][] reduced = new double[size][size];
            for (int q = 0; q < size; q++) {
                double[] combined = new double[own.length];
                for (int k = 0; k < K; k++) {
                    Matrices.addScaled(combined, f[k] / noise, own[q * K + k]);
                }
                pull[p][q] = combined[size * K];
                for (int column = 0; column < size * K; column++) {
                    reduced[q][column / K] += combined[column] * f[column % K];
                }
            }
            information.add(new SimpleMatrix(reduced));
        }
        return new Rows(information, pull);
    }

    /** The information on f for given weights, with its pull as a last column. */
    SimpleMatrix onForce(double[][] weights) {
        int size = size();
        SimpleMatrix total = new SimpleMatrix(K, K + 1);
        for (int p = 0; p < size; p++) {
            for (int k = 0; k < K; k++) {
                double[] combined = new double[size * K + 1];
                for (int q = 0; q < size; q++) {
                    Matrices.addScaled(combined, weights[p][q] / noise, sums.get(p)[q * K + k]);
                }
                for (int column = 0; column < combined.length; column++) {
                    boolean rate = column == size * K;
                    Matrices.entries(total)[k * (K + 1) + (rate ? K : column % K)] +=
                            combined[column] * (rate ? 1 : weights[p][column / K]);
                }
            }
        }
        return total;
    }

    /** A graphon's values between the nodes. */
    double[][] tabulate(DoubleBinaryOperator graphon) {
        double[][] values = new double[size()][size()];
        for (int p = 0; p < size(); p++) {
            for (int q = 0; q < size(); q++) {
                values[p][q] = graphon.applyAsDouble(places[p], places[q]);
            }
        }
        return values;
    }

    /** The sum of a function of two nodes over all pairs of distinct particles. */
    double overPairs(java.util.function.ToDoubleBiFunction<Integer, Integer> term) {
        double sum = 0;
        for (int p = 0; p < size(); p++) {
            for (int q = 0; q < size(); q++) {
                sum += members[p] * (members[q] - (p == q ? 1 : 0)) * term.applyAsDouble(p, q);
            }
        }
        return sum;
    }
}
