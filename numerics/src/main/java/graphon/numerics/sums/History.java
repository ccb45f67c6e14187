package graphon.numerics.sums;

import graphon.numerics.Interval;
import graphon.numerics.changes.ChangeDetector;
import graphon.numerics.changes.Ladder;
import graphon.numerics.changes.Timeline;
import graphon.numerics.fold.EdgeSums;
import graphon.numerics.fold.Epoch;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.StepTotals;
import graphon.numerics.intake.Layout;
import graphon.numerics.kernel.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The sums of the closed frames, or of a part of them. There is at least one epoch and one slice.
 *
 * @param edges always those of the whole run
 * @param newest the last frame, if it is in this part
 */
public record History(
        Layout layout,
        List<Ladder.Rung<Epoch>> rungs,
        Optional<EdgeSums> edges,
        List<Slice> slices,
        Optional<Frame> newest,
        Timeline timeline) {
    public List<Epoch> epochs() {
        return rungs.stream().map(Ladder.Rung::sums).toList();
    }

    /** The times of the first and last frames. */
    public Interval span() {
        return spanOf(rungs);
    }

    public StepTotals totals() {
        return Epoch.totalsOf(epochs());
    }

    /** The epochs that lie mostly in a span of time or, failing that, touch it. Empty if none does. */
    public Optional<History> within(Interval wanted) {
        return part(rung -> wanted.contains(rung.sums().span().middle()))
                .or(() -> part(rung -> rung.sums().span().low() <= wanted.high()
                        && rung.sums().span().high() >= wanted.low()));
    }

    /** The latest stretches between changes, in order, or none if there is no change. */
    public List<History> regimes() {
        List<Long> bounds = new ArrayList<>(List.of(0L));
        timeline.changes().forEach(change -> bounds.add(change.block()));
        bounds.add(Long.MAX_VALUE);
        int first = bounds.size() - 2 > ChangeDetector.BARRIERS ? bounds.size() - 1 - ChangeDetector.BARRIERS : 0;
        return IntStream.range(first, timeline.changes().isEmpty() ? 0 : bounds.size() - 1)
                .mapToObj(k -> part(rung -> rung.isWithin(bounds.get(k), bounds.get(k + 1))))
                .flatMap(Optional::stream)
                .toList();
    }

    public History withoutEdges() {
        return new History(layout, rungs, Optional.empty(), slices, newest, timeline);
    }

    private Optional<History> part(Predicate<Ladder.Rung<Epoch>> wanted) {
        List<Ladder.Rung<Epoch>> kept = rungs.stream().filter(wanted).toList();
        if (kept.isEmpty() || kept.size() == rungs.size()) {
            return kept.isEmpty() ? Optional.empty() : Optional.of(this);
        }
        Interval span = spanOf(kept);
        List<Slice> inside =
                slices.stream().filter(slice -> span.contains(slice.time())).toList();
        return Optional.of(new History(
                layout,
                kept,
                edges,
                inside.isEmpty()
                        ? List.of(Collections.min(
                                slices, Comparator.comparingDouble(slice -> Math.abs(slice.time() - span.middle()))))
                        : inside,
                newest.filter(frame -> span.contains(frame.time())),
                timeline.within(kept.get(0).first(), kept.getLast().end())));
    }

    private static Interval spanOf(List<Ladder.Rung<Epoch>> some) {
        return some.stream()
                .map(rung -> rung.sums().span())
                .reduce(Interval::union)
                .orElseThrow();
    }
}
