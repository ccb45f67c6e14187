package graphon.streams;

import akka.NotUsed;
import akka.stream.Attributes;
import akka.stream.javadsl.Flow;
import akka.stream.javadsl.Sink;
import graphon.numerics.changes.Change;
import graphon.numerics.fold.Block;
import graphon.numerics.frames.Backlog;
import graphon.numerics.frames.LocalBacklog;
import graphon.numerics.intake.Admission;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Population;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Round;
import graphon.numerics.sums.Assembly;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.Folded;
import graphon.numerics.sums.RunningSums;
import graphon.numerics.sums.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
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

        /** Every cohort's state, by lane, after the rounds before. */
        CompletionStage<List<List<Cohort.Saved>>> save();

        /** Where the cohorts' readings wait for their frames. */
        default Backlog.Maker backlogs() {
            return LocalBacklog.MAKER;
        }

        /** Lets go of whatever would not end with the stream's owner. */
        default void release() {}
    }

    /** What leaves the stream at its side. Changes and checkpoints are handed over on the stream's own thread. */
    public record Outlets(
            Sink<Receipt, ?> receipts,
            Consumer<Change> changes,
            Consumer<Checkpoint> checkpoints,
            Optional<Periodic> periodic) {}

    private sealed interface Item {}

    private record Routed(Round round, Optional<Census> census) implements Item {}

    private record Answered(Routed routed, List<Observed> answers) implements Item {}

    private record Taken(Counts admitted) implements Item {}

    private record Received(Receipt receipt) implements Item {}

    private record Census(Population population, Counts admitted) implements Item {}

    private record ToFold(Block block) implements Item {}

    private record ToAdd(Folded folded) implements Item {}

    private record Cut(Counts counts, Population population, Optional<Block> partial, boolean periodic)
            implements Item {}

    private record FoldedCut(Cut cut, Optional<Folded> partial) implements Item {}

    private record Due(Snapshot snapshot, boolean periodic) {}

    private record Saving(Checkpoint sofar) implements Item {}

    /** A flow for one run alone. The particles must start from the same checkpoint. */
    public static Flow<Request, Snapshot, NotUsed> create(
            Model model, Checkpoint start, int parallelism, Particles particles, Executor folders, Outlets outlets) {
        Intake intake = Intake.restored(model, start.intake());
        Assembly assembly = new Assembly(particles.backlogs(), start.assembly());
        RunningSums sums = start.sums().map(RunningSums::restored).orElseGet(RunningSums::new);
        return Flow.of(Request.class)
                .mapConcat(request -> route(request, intake, outlets.periodic))
                .mapAsync(ROUNDS_IN_FLIGHT, item -> observe(item, particles))
                // The next frame is routed while the last is binned.
                .async()
                .mapConcat(item -> assemble(item, assembly, outlets.periodic))
                .divertTo(
                        Flow.of(Item.class)
                                .collectType(Received.class)
                                .map(Received::receipt)
                                .to(outlets.receipts),
                        Received.class::isInstance)
                .mapAsync(parallelism + 1, item -> CompletableFuture.supplyAsync(() -> fold(item), folders))
                .mapConcat(item -> accumulate(item, sums, outlets))
                .mapAsync(1, due -> handOver(due, outlets))
                .filter(due -> !due.periodic)
                .map(Due::snapshot)
                .addAttributes(Attributes.inputBuffer(ROUNDS_IN_FLIGHT, ROUNDS_IN_FLIGHT));
    }

    private static CompletionStage<Due> handOver(Due due, Outlets outlets) {
        return due.periodic
                ? outlets.periodic.orElseThrow().taker().apply(due.snapshot).thenApply(taken -> due)
                : CompletableFuture.completedFuture(due);
    }

    private static List<Item> route(Request request, Intake intake, Optional<Periodic> periodic) {
        return switch (request) {
            case Request.Barrier _ -> List.of(new Census(intake.population(), Counts.NONE));
            case Request.Save _ -> List.of(new Saving(Checkpoint.of(intake)));
            case Request.Batch batch -> routed(intake.accept(batch.readings()), intake, periodic);
            case Request.Flush flush -> routed(intake.flush(flush.run()), intake, periodic);
        };
    }

    private static List<Item> routed(Admission admission, Intake intake, Optional<Periodic> periodic) {
        Optional<Census> census = periodic.map(wanted -> new Census(intake.population(), admission.counts()));
        return Stream.<Item>concat(
                        admission.rounds().stream().map(round -> new Routed(round, census)),
                        Stream.of(new Taken(admission.counts())))
                .toList();
    }

    private static CompletionStage<Item> observe(Item item, Particles particles) {
        return switch (item) {
            case Saving(Checkpoint sofar) -> particles.save().thenApply(cohorts -> new Saving(sofar.with(cohorts)));
            case Routed routed -> particles.observe(routed.round).thenApply(answers -> new Answered(routed, answers));
            default -> CompletableFuture.completedFuture(item);
        };
    }

    private static List<Item> assemble(Item item, Assembly assembly, Optional<Periodic> periodic) {
        return switch (item) {
            case Answered(Routed routed, List<Observed> answers) -> {
                List<Item> items = new ArrayList<>();
                assembly.add(routed.round, answers, block -> items.add(new ToFold(block)), frames -> {
                    if (periodic.isPresent() && frames % periodic.get().frames() == 0) {
                        items.add(cut(assembly, routed.census.orElseThrow(), true));
                    }
                });
                yield items;
            }
            case Saving(Checkpoint sofar) -> List.of(new Saving(sofar.with(assembly)));
            case Census census -> List.of(cut(assembly, census, false));
            default -> List.of(new Received(assembly.receipt(((Taken) item).admitted)));
        };
    }

    private static Cut cut(Assembly assembly, Census census, boolean periodic) {
        return new Cut(assembly.counts().plus(census.admitted), census.population, assembly.partial(), periodic);
    }

    private static Item fold(Item item) {
        return switch (item) {
            case Cut cut -> new FoldedCut(cut, cut.partial.map(Folded::of));
            case ToFold(Block block) -> new ToAdd(Folded.of(block));
            default -> item;
        };
    }

    private static List<Due> accumulate(Item item, RunningSums sums, Outlets outlets) {
        if (item instanceof FoldedCut barrier) {
            return List.of(new Due(
                    sums.snapshot(barrier.cut.counts, barrier.cut.population, barrier.partial), barrier.cut.periodic));
        }
        if (item instanceof Saving saving) {
            outlets.checkpoints.accept(saving.sofar.with(sums));
        } else {
            sums.add(((ToAdd) item).folded).ifPresent(outlets.changes);
        }
        return List.of();
    }
}
