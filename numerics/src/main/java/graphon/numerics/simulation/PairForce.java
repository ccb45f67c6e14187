package graphon.numerics.simulation;

import graphon.numerics.Interval;
import graphon.numerics.intake.Wrap;

/** F between two particles. */
final class PairForce {
    private final Tabulated table;
    private final Wrap wrap;
    private final int dimension;
    private final double[] offset;

    PairForce(ParticleSystem system) {
        table = new Tabulated(system.force());
        wrap = system.wrap();
        dimension = system.dimension();
        offset = new double[dimension];
    }

    void cover(Interval states) {
        double furthest = Math.sqrt(dimension) * (wrap.wraps() ? wrap.period() / 2 : states.length());
        table.cover(new Interval(dimension == 1 ? -furthest : 0, furthest));
    }

    /** For a state of one dimension. */
    double at(double z) {
        return table.at(wrap.move(z));
    }

    /** Adds weight · F(X_i - X_j) to particle i's drift. */
    void add(double[] drift, double[] states, int i, int j, double weight) {
        if (dimension == 1) {
            drift[i] += weight * at(states[i] - states[j]);
            return;
        }
        double square = 0;
        for (int axis = 0; axis < dimension; axis++) {
            offset[axis] = wrap.move(states[i * dimension + axis] - states[j * dimension + axis]);
            square += offset[axis] * offset[axis];
        }
        double distance = Math.sqrt(square);
        double pull = distance > 0 ? weight * table.at(distance) / distance : 0;
        for (int axis = 0; axis < dimension; axis++) {
            drift[i * dimension + axis] += pull * offset[axis];
        }
    }
}
