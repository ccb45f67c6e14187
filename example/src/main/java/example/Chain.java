package example;

import java.util.Random;
import java.util.stream.IntStream;

/** A user's own simulation: beads in a row, each pulled by the others the less the further away they are. */
public final class Chain {
    public static final double DT = 0.05;

    public final double[] positions = IntStream.range(0, 10).asDoubleStream().toArray();
    private final double[] states = new double[positions.length];
    private final Random random = new Random(1);

    /** Moves on by DT, and returns the states in the same array each time. */
    public double[] step() {
        double[] before = states.clone();
        for (int i = 0; i < states.length; i++) {
            double drift = -before[i];
            for (int j = 0; j < states.length; j++) {
                drift -= Math.exp(-Math.abs(i - j) / 2.0) * (before[i] - before[j]);
            }
            states[i] += drift * DT + 0.5 * Math.sqrt(DT) * random.nextGaussian();
        }
        return states;
    }
}
