package graphon.numerics.sums;

import graphon.numerics.changes.Change;
import graphon.numerics.changes.ChangeDetector;
import graphon.numerics.changes.Ladder;
import graphon.numerics.changes.Timeline;
import graphon.numerics.fold.Block;
import graphon.numerics.fold.EdgeSums;
import graphon.numerics.fold.Epoch;
import graphon.numerics.frames.Frame;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Population;
import graphon.numerics.kernel.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sums of a run so far. Their size is bounded, however long the run. One thread at a time uses them. */
public final class RunningSums {
    static final int EPOCHS = 24;

    private final Ladder<Epoch> epochs =
            new Ladder<>(EPOCHS, epoch -> epoch.totals().count(), this::merge);
    private Optional<EdgeSums> edges = Optional.empty();
    private @Nullable ChangeDetector detector;
    private @Nullable Slices slices;
    private @Nullable Layout layout;
    private @Nullable Frame newest;
    private long blocks;

    /** Whether a snapshot or a checkpoint may hold some of the epochs. */
    private boolean shared;

    public record Saved(
            Layout layout,
            List<Ladder.Rung<Epoch>> epochs,
            Optional<EdgeSums> edges,
            ChangeDetector.Saved detector,
            Slices.Saved slices,
            Frame newest) {}

    /** Empty before the first block. */
    public Optional<Saved> save() {
        shared = true;
        return layout == null || detector == null || slices == null || newest == null
                ? Optional.empty()
                : Optional.of(new Saved(
                        layout, epochs.rungs(), edges.map(EdgeSums::copy), detector.save(), slices.save(), newest));
    }

    public static RunningSums restored(Saved saved) {
        RunningSums sums = new RunningSums();
        sums.shared = true;
        sums.layout = saved.layout;
        sums.epochs.restore(saved.epochs);
        sums.blocks = saved.epochs.getLast().end();
        sums.edges = saved.edges.map(EdgeSums::copy);
        sums.detector = ChangeDetector.restored(saved.detector);
        sums.slices = new Slices(saved.layout);
        sums.slices.restore(saved.slices);
        sums.newest = saved.newest;
        return sums;
    }

    /** Adds the next block, whose epoch it may use up, and returns the change of coupling that it has brought to light. */
    public Optional<Change> add(Folded folded) {
        Block block = folded.block();
        layout = block.grid().layout();
        if (slices == null || detector == null) {
            slices = new Slices(layout);
            detector = new ChangeDetector(block.grid().lag());
        }
        block.frames().forEach(slices::add);
        Optional<Change> change = detector.add(folded.epoch(), ++blocks, block.endsSpan());
        epochs.add(folded.epoch(), blocks, detector.barriers());
        edges = folded.edgesAfter(edges);
        newest = newestWith(block);
        return change;
    }

    /** The sums so far and an unfinished block, which is not kept. */
    public Snapshot snapshot(Counts counts, Population population, Optional<Folded> partial) {
        shared = true;
        Layout known = partial.map(folded -> folded.block().grid().layout()).orElse(layout);
        Frame latest = partial.map(folded -> newestWith(folded.block())).orElse(newest);
        if (known == null || latest == null) {
            return new Snapshot(counts, population, Optional.empty());
        }
        List<Ladder.Rung<Epoch>> all = new ArrayList<>(epochs.rungs());

        partial.ifPresent(folded -> all.add(new Ladder.Rung<>(folded.epoch(), blocks, blocks + 1)));
        Optional<EdgeSums> closedEdges = edges.map(EdgeSums::copy);
        List<Slice> cells = (slices == null ? new Slices(known) : slices)
                .with(partial.map(folded -> folded.block().frames()).orElse(List.of()));
        return new Snapshot(
                counts,
                population,
                Optional.of(new History(
                        known,
                        List.copyOf(all),
                        partial.map(folded -> folded.edgesAfter(closedEdges)).orElse(closedEdges),
                        cells,
                        Optional.of(latest),
                        detector == null ? Timeline.NONE : detector.timeline())));
    }

    /** A copy lives long enough for the collector to move it, which stops every thread. */
    private Epoch merge(Epoch early, Epoch late) {
        return shared ? early.merge(late) : early.absorb(late);
    }

    private Frame newestWith(Block block) {
        return Stream.concat(Stream.ofNullable(newest), block.frames().stream())
                .max(Comparator.comparingDouble(Frame::time))
                .orElseThrow();
    }
}
