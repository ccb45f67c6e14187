package graphon.actors;

import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Round;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The answers to one round, in the order of its arrivals, as they come. */
final class Gathering {
    private final int lane;
    private final Observed[] answers;
    private final CompletableFuture<List<Observed>> done;

    /** By cohort: one more than the place of its answer while that is awaited, and else zero. */
    private final int[] places;

    private int missing;

    Gathering(Round round, CompletableFuture<List<Observed>> done) {
        this.done = done;
        lane = round.lane();
        missing = round.arrivals().size();
        answers = new Observed[missing];
        places = new int[missing == 0 ? 0 : round.arrivals().get(missing - 1).cohort() + 1];
        for (int place = 0; place < missing; place++) {
            places[round.arrivals().get(place).cohort()] = place + 1;
        }
    }

    /** Takes an answer, if its cohort's is awaited. */
    boolean takes(Observed answer) {
        if (answer.lane() != lane || answer.cohort() >= places.length || places[answer.cohort()] == 0) {
            return false;
        }
        answers[places[answer.cohort()] - 1] = answer;
        places[answer.cohort()] = 0;
        missing--;
        return true;
    }

    /** Hands on the answers, if all have come. */
    boolean completes() {
        if (missing == 0) {
            done.complete(Arrays.asList(answers));
        }
        return missing == 0;
    }
}
