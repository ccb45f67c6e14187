package graphon.numerics.sums;

import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Population;
import java.util.Optional;

/**
 * All that is known of a system at one moment. Immutable.
 *
 * @param history the sums, once a frame has closed
 */
public record Snapshot(Counts counts, Population population, Optional<History> history) {
    public double[] labels() {
        return population.labels();
    }
}
