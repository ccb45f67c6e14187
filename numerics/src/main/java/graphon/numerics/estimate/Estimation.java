package graphon.numerics.estimate;

import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.SequentialSums;

/**
 * Estimates from readings by plain calls, on the caller's thread and with no Akka.
 *
 * <pre>{@code
 * Estimation estimation = new Estimation(Model.on(Topology.LINE));
 * for (int step = 0; step < steps; step++) {
 *     estimation.add(Readings.frame(step * dt, positions, advance(states)));
 * }
 * Estimate estimate = estimation.finish();
 * }</pre>
 *
 * One thread at a time may use it. Its memory follows the number of particles, and not the length of the run.
 */
public final class Estimation {
    private final SequentialSums sums;

    /** Readings are taken as {@linkplain Model#live() live}. */
    public Estimation(Model model) {
        sums = new SequentialSums(model.live());
    }

    /** Takes a batch, and says what became of its readings and of all so far. */
    public Receipt add(Readings batch) {
        return sums.add(batch);
    }

    /** From the frames that are closed, which the last few are not. Asking changes nothing. */
    public Estimate estimate(Question question) {
        return new Estimator(sums.snapshot()).answer(question);
    }

    /** Closes the open frames, and gives the graphon and force. */
    public Estimate finish() {
        sums.flush();
        return estimate(Question.COUPLING);
    }
}
