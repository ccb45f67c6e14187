package graphon.protocol.settings;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import java.time.Duration;

/** How the stream is run. None of it changes a result. The defaults and their reasons are in {@code reference.conf}. */
public record Tuning(int batchSize, int cohortSize, int parallelism, int mostWaiting, Duration timeout) {
    private static final int LARGEST_BATCH = 1 << 22;

    public Tuning {
        if (batchSize < 1 || batchSize > LARGEST_BATCH) {
            throw new InputException("batch-size must be from 1 to " + Numbers.count(LARGEST_BATCH) + ".");
        }
        if (cohortSize < 1 || parallelism < 1 || mostWaiting < 1) {
            throw new InputException("cohort-size, parallelism and most-waiting must be at least 1.");
        }
    }
}
