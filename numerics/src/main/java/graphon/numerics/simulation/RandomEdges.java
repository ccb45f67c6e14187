package graphon.numerics.simulation;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.ejml.simple.SimpleMatrix;

/**
 * A random graph drawn once from G: the edge from j to i exists with chance ρ G(u_i, u_j) and weighs 1 / ρ. ρ is 1 unless
 * that would give more than the allowed mean degree, or a chance above 1. Where G is symmetric, an edge acts both ways.
 * Drawing skips from one candidate to the next, so the cost, like a step's, follows the number of edges.
 */
final class RandomEdges implements Interaction {
    private static final int CELLS = 512;
    private static final double MOST_EDGES = 1e9;

    private final int particles;
    private final PairForce force;
    private final boolean mutual;
    private final double weight;

    /** By particle; of a mutual edge, only the end with the smaller number holds it. */
    private final int[][] sources;

    RandomEdges(ParticleSystem system, int mostDegree, UniformRandomProvider random) {
        particles = system.particles();
        force = new PairForce(system);
        int cells = Math.min(CELLS, particles);
        double[][] chances = system.weights(
                IntStream.range(0, cells).mapToDouble(k -> (k + 0.5) / cells).toArray());
        DoubleSummaryStatistics all =
                Arrays.stream(chances).flatMapToDouble(Arrays::stream).summaryStatistics();
        if (all.getMin() < 0 || all.getMax() == 0) {
            throw new InputException("Random edges need a graphon that is nowhere negative and somewhere positive.");
        }
        double thinning = Math.min(Math.min(1, 1 / all.getMax()), mostDegree / (particles * all.getAverage()));
        if (thinning * all.getAverage() * particles * particles > MOST_EDGES) {
            throw new InputException(
                    "That is more than " + Numbers.count((long) MOST_EDGES) + " edges. Lower most-degree.");
        }
        mutual = new SimpleMatrix(chances).isIdentical(new SimpleMatrix(chances).transpose(), 1e-12 * all.getMax());
        weight = 1 / (thinning * particles);
        sources = new int[particles][];
        double candidate = thinning * all.getMax();
        double perMiss = 1 / Math.log1p(-candidate);
        IntArrayList drawn = new IntArrayList();
        for (int i = 0; i < particles; i++) {
            double[] row = chances[(int) (system.place(i) * cells)];
            drawn.clear();
            for (double j = mutual ? i : -1;
                    (j += 1 + Math.floor(Math.log1p(-random.nextDouble()) * perMiss)) < particles; ) {
                if (j != i && random.nextDouble() * all.getMax() < row[(int) (system.place((int) j) * cells)]) {
                    drawn.add((int) j);
                }
            }
            sources[i] = drawn.toIntArray();
        }
    }

    @Override
    public double[] degrees() {
        double[] degrees = new double[particles];
        for (int i = 0; i < particles; i++) {
            degrees[i] += weight * sources[i].length;
            for (int j : sources[i]) {
                degrees[j] += mutual ? weight : 0;
            }
        }
        return degrees;
    }

    @Override
    public void addTo(double[] drift, double[] states, Interval range) {
        force.cover(range);
        for (int i = 0; i < particles; i++) {
            for (int j : sources[i]) {
                force.add(drift, states, i, j, weight);
                if (mutual) {
                    force.add(drift, states, j, i, weight);
                }
            }
        }
    }
}
