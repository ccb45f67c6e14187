package graphon.numerics.sums;

import graphon.numerics.fold.Block;
import graphon.numerics.fold.EdgeSums;
import graphon.numerics.fold.Epoch;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sums of a run so far. Their size is bounded, however long the run. One thread at a time uses them. */
public final class RunningSums {
    private final Epochs epochs = new Epochs();
    private Optional<EdgeSums> edges = Optional.empty();
    private @Nullable Slices slices;
    private @Nullable Layout layout;
    private @Nullable Frame newest;

    /** Adds the next block in order of time. */
    public void add(Folded folded) {
        Block block = folded.block();
        layout = block.grid().layout();
        if (slices == null) {
            slices = new Slices(layout);
        }
        block.frames().forEach(slices::add);
        epochs.add(folded.epoch());
        edges = folded.edgesAfter(edges);
        newest = last(block);
    }

    /** The sums so far and an unfinished block, which is not kept. */
    public Snapshot snapshot(Counts counts, double[] labels, Optional<Folded> partial) {
        Layout known = partial.map(folded -> folded.block().grid().layout()).orElse(layout);
        Frame latest = partial.map(folded -> last(folded.block())).orElse(newest);
        if (known == null || latest == null) {
            return new Snapshot(counts, labels, Optional.empty());
        }
        List<Epoch> all = Stream.concat(epochs.list().stream(), partial.map(Folded::epoch).stream())
                .toList();
        List<Slice> cells = (slices == null ? new Slices(known) : slices)
                .with(partial.map(folded -> folded.block().frames()).orElse(List.of()));
        return new Snapshot(
                counts,
                labels,
                Optional.of(new Snapshot.History(
                        known,
                        all,
                        partial.map(folded -> folded.edgesAfter(edges)).orElse(edges),
                        cells,
                        latest)));
    }

    private static Frame last(Block block) {
        return block.frames().get(block.frames().size() - 1);
    }
}
