package graphon.service;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.protocol.output.Answer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SolvesTest {
    private final AtomicLong nanos = new AtomicLong();
    private final List<CompletableFuture<Answer>> asked = new ArrayList<>();
    private final Solves solves = new Solves(
            () -> {
                asked.add(new CompletableFuture<>());
                return asked.getLast();
            },
            nanos::get);

    private void finishAfter(int seconds) {
        nanos.addAndGet(Duration.ofSeconds(seconds).toNanos());
        asked.forEach(solve -> solve.complete(null));
    }

    @Test
    void thoseWhoAskAllTheTimeShareASolveAndLetItRest() {
        assertThat(solves.paced(1)).isSameAs(solves.paced(2));
        finishAfter(1);
        finishAfter(3);
        assertThat(solves.paced(3)).isDone();
        finishAfter(2);

        assertThat(solves.paced(3)).isNotDone();
        assertThat(asked).hasSize(2);
    }

    @Test
    void anExactAnswerIsSolvedAgainOnlyIfSomethingHasHappened() {
        assertThat(solves.exact(1)).isSameAs(solves.exact(1)).isNotSameAs(solves.exact(2));
        finishAfter(1);
        assertThat(solves.recent()).isPresent();
        finishAfter(60);

        assertThat(solves.recent()).isEmpty();
        assertThat(solves.exact(2)).isDone();
    }
}
