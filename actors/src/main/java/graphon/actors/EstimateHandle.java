package graphon.actors;

import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import java.util.concurrent.CompletionStage;

/** What one run of an {@link Estimates} flow materialises. Any thread may use it. */
public interface EstimateHandle {
    /**
     * An estimate from the frames that are closed by now, or from all once the stream has completed. It fails if the
     * stream has failed or was cancelled.
     */
    CompletionStage<Estimate> estimate(Question question);
}
