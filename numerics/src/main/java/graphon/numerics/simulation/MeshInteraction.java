package graphon.numerics.simulation;

import graphon.numerics.Corners;
import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import java.util.Arrays;
import org.ejml.simple.SimpleMatrix;

/**
 * The sum over all pairs for many particles with a state of one dimension: bin them on a mesh of label and state,
 * multiply by G along one and F along the other, and interpolate. Cost: O(n) and 12 million multiplications a step.
 */
final class MeshInteraction implements Interaction {
    private static final int LABEL_INTERVALS = 128;
    private static final int STATE_INTERVALS = 256;

    private final ParticleSystem system;
    private final SimpleMatrix weightsOn;
    private final PairForce force;
    private final int[] corners = new int[4];
    private final double[] shares = new double[4];

    MeshInteraction(ParticleSystem system) {
        this.system = system;
        weightsOn = new SimpleMatrix(system.weights(new Interval(0, 1).points(LABEL_INTERVALS + 1)))
                .transpose()
                .divide(system.particles());
        force = new PairForce(system);
    }

    @Override
    public double[] degrees() {
        double[] degrees = new double[system.particles()];
        addTo(
                degrees,
                degrees.clone(),
                new Interval(0, 1),
                SimpleMatrix.ones(STATE_INTERVALS + 1, STATE_INTERVALS + 1));
        return degrees;
    }

    @Override
    public void addTo(double[] drift, double[] states, Interval range) {
        force.cover(range);
        double[] nodes = range.points(STATE_INTERVALS + 1);
        addTo(
                drift,
                states,
                range,
                Matrices.rows(
                        nodes,
                        y -> Arrays.stream(nodes).map(x -> force.at(x - y)).toArray()));
    }

    private void addTo(double[] drift, double[] states, Interval range, SimpleMatrix forceFrom) {
        double perInterval = range.length() > 0 ? STATE_INTERVALS / range.length() : 0;
        SimpleMatrix mass = new SimpleMatrix(LABEL_INTERVALS + 1, STATE_INTERVALS + 1);
        double[] binned = Matrices.entries(mass);
        for (int i = 0; i < states.length; i++) {
            locate(i, (states[i] - range.low()) * perInterval);
            for (int k = 0; k < corners.length; k++) {
                binned[corners[k]] += shares[k];
            }
        }
        double[] field = Matrices.entries(
                Matrices.transposedTimes(weightsOn, Matrices.transposedTimes(mass.transpose(), forceFrom)));
        for (int i = 0; i < states.length; i++) {
            locate(i, (states[i] - range.low()) * perInterval);
            for (int k = 0; k < corners.length; k++) {
                drift[i] += shares[k] * field[corners[k]];
            }
        }
    }

    private void locate(int particle, double position) {
        int column = Math.min(STATE_INTERVALS - 1, (int) position);
        double height = system.place(particle) * LABEL_INTERVALS;
        int row = (int) height;
        corners[0] = 0;
        shares[0] = 1;
        Corners.branch(1, column, column + 1, position - column, corners, shares);
        Corners.branch(
                2, row * (STATE_INTERVALS + 1), (row + 1) * (STATE_INTERVALS + 1), height - row, corners, shares);
    }
}
