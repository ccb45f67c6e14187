package graphon.numerics.intake;

import graphon.numerics.Interval;
import java.util.List;

/**
 * What the first readings settle for a whole run. Every cohort and every sum shares one.
 *
 * @param particles how many particles the first readings came from
 * @param step the usual time between two readings of a particle
 * @param noise the usual squared movement per unit of time along one axis, or zero if nothing moved
 * @param usual where most of the first states lay, along each axis
 */
public record Layout(
        LabelAxis labels,
        Form form,
        Wrap wrap,
        int particles,
        double step,
        double lateness,
        double maxGap,
        double noise,
        List<Interval> usual) {

    /** Up to this many particles are folded pair by pair; beyond it a mesh is cheaper. */
    public static final int FEW = 400;

    /** The most particles in one system, read or simulated. */
    public static final int MOST_PARTICLES = 20_000_000;

    /** The usual size of a step's move: the unit in which moves are summed. */
    public double move() {
        return noise > 0 ? Math.sqrt(noise * step) : 1;
    }

    public int dimension() {
        return usual.size();
    }
}
