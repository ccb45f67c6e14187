package graphon.numerics.estimate;

import graphon.numerics.Numbers;
import graphon.numerics.sums.History;
import graphon.numerics.sums.Snapshot;
import java.util.Arrays;
import java.util.Optional;

/** Why no amount of fitting could get anything from a snapshot. */
public final class Shortfall {
    private Shortfall() {}

    public static Optional<String> of(Snapshot snapshot) {
        double[] labels = snapshot.labels();
        if (labels.length == 0) {
            return Optional.of("There are no readings to work from.");
        }
        if (labels.length == 1) {
            return Optional.of("All readings come from one particle. A coupling needs two or more.");
        }
        if (Arrays.stream(labels).allMatch(label -> label == labels[0])) {
            return Optional.of("All particles have the same label, " + Numbers.brief(labels[0])
                    + ", so there is no lag between them. Name the column of their positions with --label.");
        }
        if (snapshot.history().isEmpty()) {
            return Optional.of("No sampling step is complete yet.");
        }
        History history = snapshot.history().get();
        if (history.span().length() == 0 && history.totals().count() == 0) {
            return Optional.of("All readings are at one time. Movement needs two times or more.");
        }
        if (history.totals().count() == 0) {
            return Optional.of("No particle has two readings close enough in time to make a step. "
                    + "Check that the ids repeat, and --max-gap if you gave it.");
        }
        if (history.totals().squares() == 0) {
            return Optional.of("The states are constant: no particle ever moves, so there is nothing to estimate.");
        }
        return Optional.empty();
    }
}
