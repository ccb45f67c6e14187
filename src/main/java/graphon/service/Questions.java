package graphon.service;

import com.typesafe.config.Config;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Fate;
import graphon.protocol.output.Answer;
import graphon.protocol.read.Tick;
import graphon.protocol.settings.TimeScale;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.LongSupplier;

/** Answers questions about a live system, and keeps the latest solves of the few that are being asked. */
public final class Questions {
    private static final int KEPT = 8;

    private final LiveSystem system;
    private final LongSupplier nanos;
    private final Map<Config, Solves> byQuestion = new LinkedHashMap<>(KEPT, 0.75f, true);

    Questions(LiveSystem system, LongSupplier nanos) {
        this.system = system;
        this.nanos = nanos;
    }

    /**
     * An answer that covers all that has been acknowledged. Only while readings pour in, and unless it is to be
     * {@code fresh}, a recent solve is given at once, with today's counts and a note that says so.
     */
    public CompletionStage<Answer> answer(Config question, boolean fresh) {
        Solves solves = solves(question);
        Optional<Solved> recent =
                solves.recent().filter(solved -> !fresh && system.ledger().isUnderLoad());
        if (recent.isEmpty()) {
            return solves.exact(system.ledger().version()).thenApply(solved -> current(solved.answer()));
        }
        var _ = solves.paced(system.ledger().version());
        return CompletableFuture.completedFuture(current(recent.get().answer()));
    }

    /** For those who ask all the time. */
    public CompletableFuture<Solved> paced(Config question) {
        Solves solves = solves(question);
        return system.state().feed() == FeedState.ENDED
                ? solves.exact(system.ledger().version())
                : solves.paced(system.ledger().version());
    }

    public Optional<Solved> last(Config question) {
        return solves(question).last();
    }

    private Answer current(Answer solved) {
        SystemState state = system.state();
        List<String> notes = new ArrayList<>();
        long behind = state.readings().of(Fate.ACCEPTED)
                - solved.estimate().readings().of(Fate.ACCEPTED);
        if (behind > 0) {
            notes.add("The latest " + Numbers.count(behind)
                    + " readings are counted, but not yet in the curves. ?fresh=true waits for them.");
        }
        if (state.feed() == FeedState.STALE) {
            notes.add("The feed is stale: no reading has come for "
                    + new TimeScale(Tick.S, ZoneOffset.UTC, true).showDuration(state.silence()) + ".");
        }
        return solved.with(solved.estimate().with(behind < 0 ? solved.estimate().readings() : state.readings(), notes));
    }

    private synchronized Solves solves(Config question) {
        Solves solves = byQuestion.computeIfAbsent(question, asked -> new Solves(() -> system.solve(asked), nanos));
        if (byQuestion.size() > KEPT) {
            byQuestion.remove(byQuestion.keySet().iterator().next());
        }
        return solves;
    }
}
