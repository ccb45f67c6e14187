package graphon.streams;

import akka.NotUsed;
import akka.stream.javadsl.Flow;
import akka.stream.javadsl.Sink;
import graphon.numerics.fold.Block;
import graphon.numerics.intake.Admission;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Population;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Round;
import graphon.numerics.sums.Assembly;
import graphon.numerics.sums.Folded;
import graphon.numerics.sums.RunningSums;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.settings.Tuning;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * The stream that keeps the running kernel sums.
 *
 * <pre>
 *   judge and route → particles → frames and blocks → fold, in parallel → running sums
 *                                        ↓                                     ↓
 *                     a receipt for each batch or flush           a snapshot for each barrier
 * </pre>
 *
 * Every stage is bounded and keeps the order, so a slow fold or a slow consumer slows the particles and drops nothing.
 * Receipts leave before the fold, so that a producer's next batch is on its way while the last is still being summed.
 */
public final class KernelSumFlow {
    private static final int ROUNDS_IN_FLIGHT = 4;

    private KernelSumFlow() {}

    /** Takes a round to its cohorts and gathers their answers. Rounds must reach a cohort in the order of the calls. */
    public interface Particles {
        CompletionStage<List<Observed>> observe(Round round);
    }

    private sealed interface Item {}

    private record Routed(Round round) implements Item {}

    private record Answered(Round round, List<Observed> answers) implements Item {}

    private record Taken(Counts admitted) implements Item {}

    private record Received(Receipt receipt) implements Item {}

    private record Census(Population population) implements Item {}

    private record ToFold(Block block) implements Item {}

    private record ToAdd(Folded folded) implements Item {}

    private record Cut(Counts counts, Population population, Optional<Block> partial) implements Item {}

    private record FoldedCut(Cut cut, Optional<Folded> partial) implements Item {}

    public static Flow<Request, Snapshot, NotUsed> create(
            Model model, Tuning tuning, Particles particles, Executor folders, Sink<Receipt, ?> receipts) {
        return Flow.of(Request.class)
                .statefulMapConcat(() -> {
                    Intake intake = new Intake(model, tuning.cohortSize());
                    return request -> route(request, intake);
                })
                .mapAsync(ROUNDS_IN_FLIGHT, item -> observe(item, particles))
                .statefulMapConcat(() -> {
                    Assembly assembly = new Assembly();
                    return item -> assemble(item, assembly);
                })
                .divertTo(
                        Flow.of(Item.class)
                                .collectType(Received.class)
                                .map(Received::receipt)
                                .to(receipts),
                        Received.class::isInstance)
                .mapAsync(tuning.parallelism() + 1, item -> CompletableFuture.supplyAsync(() -> fold(item), folders))
                .statefulMapConcat(() -> {
                    RunningSums sums = new RunningSums();
                    return item -> accumulate(item, sums);
                });
    }

    private static List<Item> route(Request request, Intake intake) {
        if (request instanceof Request.Barrier) {
            return List.of(new Census(intake.population()));
        }
        Admission admission = request instanceof Request.Batch batch ? intake.accept(batch.readings()) : intake.flush();
        return Stream.<Item>concat(
                        admission.rounds().stream().map(Routed::new), Stream.of(new Taken(admission.counts())))
                .toList();
    }

    private static CompletionStage<Item> observe(Item item, Particles particles) {
        return item instanceof Routed routed
                ? particles.observe(routed.round).thenApply(answers -> new Answered(routed.round, answers))
                : CompletableFuture.completedFuture(item);
    }

    private static List<Item> assemble(Item item, Assembly assembly) {
        if (item instanceof Answered answered) {
            return assembly.add(answered.round, answered.answers).stream()
                    .<Item>map(ToFold::new)
                    .toList();
        }
        return List.of(
                item instanceof Census census
                        ? new Cut(assembly.counts(), census.population, assembly.partial())
                        : new Received(assembly.receipt(((Taken) item).admitted)));
    }

    private static Item fold(Item item) {
        return item instanceof Cut cut
                ? new FoldedCut(cut, cut.partial.map(Folded::of))
                : new ToAdd(Folded.of(((ToFold) item).block));
    }

    private static List<Snapshot> accumulate(Item item, RunningSums sums) {
        if (item instanceof FoldedCut barrier) {
            return List.of(sums.snapshot(barrier.cut.counts, barrier.cut.population, barrier.partial));
        }
        sums.add(((ToAdd) item).folded);
        return List.of();
    }
}
