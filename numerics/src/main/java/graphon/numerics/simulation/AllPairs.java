package graphon.numerics.simulation;

import graphon.numerics.Interval;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The exact sum over all pairs, at O(n²) a step. */
final class AllPairs implements Interaction {
    private final double[][] weights;
    private final PairForce force;

    AllPairs(ParticleSystem system) {
        weights = system.weights(IntStream.range(0, system.particles())
                .mapToDouble(system::place)
                .toArray());
        force = new PairForce(system);
    }

    @Override
    public double[] degrees() {
        return Arrays.stream(weights)
                .mapToDouble(row -> Arrays.stream(row).sum() / row.length)
                .toArray();
    }

    @Override
    public void addTo(double[] drift, double[] states, Interval range) {
        force.cover(range);
        double share = 1.0 / weights.length;
        for (int i = 0; i < weights.length; i++) {
            for (int j = 0; j < weights.length; j++) {
                if (j != i) {
                    force.add(drift, states, i, j, share * weights[i][j]);
                }
            }
        }
    }
}
