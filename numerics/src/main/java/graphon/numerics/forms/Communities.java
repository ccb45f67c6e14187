package graphon.numerics.forms;

import graphon.numerics.Matrices;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/**
 * Cuts the labels into runs between which G is constant. Cuts are added one at a time, and moved, for as long as the
 * gain in likelihood pays for the new weights and the choice of place. Running totals make each trial independent of
 * the number of nodes.
 */
final class Communities {
    private static final int MOST = 8;

    /** What a further weight must gain, in log-likelihood. */
    private static final double PRICE_OF_WEIGHT = 2;

    private final int size;

    /** Totals of H over p, q and q' below each index, and of h over p and q. */
    private final double[][][] information;

    private final double[][] pull;

    private Communities(EdgeLikelihood.Rows rows) {
        size = rows.pull().length;
        information = new double[size + 1][size + 1][size + 1];
        pull = new double[size + 1][size + 1];
        for (int p = 0; p < size; p++) {
            double[] above = new double[size + 1];
            for (int q = 0; q < size; q++) {
                pull[p + 1][q + 1] = pull[p + 1][q] + pull[p][q + 1] - pull[p][q] + rows.pull()[p][q];
                double along = 0;
                for (int other = 0; other < size; other++) {
                    along += rows.information().get(p).get(q, other);
                    above[other + 1] += along;
                    information[p + 1][q + 1][other + 1] = information[p][q + 1][other + 1] + above[other + 1];
                }
            }
        }
    }

    /** The first node of each community, then the number of nodes. */
    static int[] find(EdgeLikelihood.Rows rows) {
        Communities search = new Communities(rows);
        int[] best = {0, search.size};
        int[] starts = best;
        // A chessboard gains nothing from its first cut, so the search goes on past cuts that do not pay.
        while (starts.length <= Math.min(MOST, search.size) && starts.length <= best.length + 1) {
            starts = search.withBestCut(starts);
            for (int cut = 1; cut < starts.length - 1; cut++) {
                int moved = starts[cut];
                starts = search.withBestCut(
                        Arrays.stream(starts).filter(start -> start != moved).toArray());
            }
            best = search.score(starts) > search.score(best) ? starts : best;
        }
        return best;
    }

    /** The log of the number of ways in which so many cuts could have been placed. */
    static double priceOfCuts(int[] starts) {
        return (starts.length - 2) * Math.log(starts[starts.length - 1]);
    }

    private int[] withBestCut(int[] starts) {
        return IntStream.range(1, size)
                .filter(cut -> Arrays.binarySearch(starts, cut) < 0)
                .mapToObj(cut -> IntStream.concat(Arrays.stream(starts), IntStream.of(cut))
                        .sorted()
                        .toArray())
                .map(trial -> Map.entry(trial, score(trial)))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    private double score(int[] starts) {
        int count = starts.length - 1;
        int weights = count * (count + 1) / 2;
        SimpleMatrix gram = new SimpleMatrix(weights, weights);
        double[] moment = new double[weights];
        for (int a = 0; a < count; a++) {
            for (int b = 0; b < count; b++) {
                moment[pair(a, b)] += box(pull, starts, a, b);
                for (int c = 0; c < count; c++) {
                    double sum =
                            box(information[starts[a + 1]], starts, b, c) - box(information[starts[a]], starts, b, c);
                    Matrices.entries(gram)[pair(a, b) * weights + pair(a, c)] += sum;
                }
            }
        }
        double gain = Matrices.inverseQuadratic(gram.plus(1e-6, Matrices.diagonal(gram, 1)), Matrices.column(moment));
        return gain / 2 - PRICE_OF_WEIGHT * weights - priceOfCuts(starts);
    }

    private static int pair(int a, int b) {
        return Math.max(a, b) * (Math.max(a, b) + 1) / 2 + Math.min(a, b);
    }

    private static double box(double[][] totals, int[] starts, int a, int b) {
        return totals[starts[a + 1]][starts[b + 1]]
                - totals[starts[a]][starts[b + 1]]
                - totals[starts[a + 1]][starts[b]]
                + totals[starts[a]][starts[b]];
    }
}
