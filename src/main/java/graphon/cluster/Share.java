package graphon.cluster;

import akka.NotUsed;
import akka.japi.Pair;
import akka.stream.javadsl.Flow;
import graphon.numerics.frames.Backlog;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Observed;
import graphon.streams.KernelSumFlow;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Some of a large system's cohorts with their backlogs, which answer its owner's {@link ShareRequest}s. */
final class Share {
    private static final int IN_FLIGHT = 4;

    private final KernelSumFlow.Particles particles;
    private final Deque<List<Observed>> untaken = new ArrayDeque<>();
    private final Map<Integer, Backlog> backlogs = new HashMap<>();

    Share(KernelSumFlow.Particles particles) {
        this.particles = particles;
    }

    /** The cohorts work on several rounds at once; all else is done in turn. */
    Flow<byte[], Record, NotUsed> answers() {
        return Flow.of(byte[].class)
                .map(bytes -> Wire.read(bytes, ShareRequest.Envelope.class))
                .mapAsync(
                        IN_FLIGHT,
                        sent -> askCohorts(sent.request()).thenApply(item -> Pair.create(sent.taken(), item)))
                .map(due -> {
                    Arrays.stream(due.first()).forEach(lane -> backlog(lane).add(untaken.remove()));
                    return answer(due.second());
                });
    }

    private CompletionStage<Record> askCohorts(ShareRequest request) {
        return switch (request) {
            case ShareRequest.Observe observe ->
                particles.observe(observe.parcel().round()).thenApply(ShareRequest.Answers::new);
            case ShareRequest.SaveCohorts _ -> particles.save().thenApply(ShareRequest.Cohorts::new);
            default -> CompletableFuture.completedFuture((Record) request);
        };
    }

    private Record answer(Record item) {
        return switch (item) {
            case ShareRequest.Answers answers -> {
                untaken.add(answers.observed());
                yield new ShareRequest.Answers(
                        answers.observed().stream().map(Observed::withoutRanks).toList());
            }
            case ShareRequest.Close close -> backlog(close.lane()).close(close.start(), close.end());
            case ShareRequest.Measure measure ->
                new ShareRequest.Distances(backlog(measure.lane()).distances(measure.from(), measure.cap()));
            case ShareRequest.Bin bin -> backlog(bin.lane()).bin(bin.plan());
            case ShareRequest.ListFrame list -> {
                Backlog.Listing ranks = backlog(list.listed()).list();
                yield new ShareRequest.Listed(
                        Observations.of(ranks.readings(), 1), Observations.of(ranks.present(), 1));
            }
            case ShareRequest.SaveBacklog save -> backlog(save.saved()).save();
            case ShareRequest.Begin begin -> {
                backlogs.put(begin.lane(), particles.backlogs().make(begin.layout(), begin.lane(), begin.from()));
                yield new ShareRequest.Done(true);
            }
            default -> (ShareRequest.Cohorts) item;
        };
    }

    private Backlog backlog(int lane) {
        return Objects.requireNonNull(backlogs.get(lane));
    }
}
