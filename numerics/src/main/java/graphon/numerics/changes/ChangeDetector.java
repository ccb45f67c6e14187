package graphon.numerics.changes;

import graphon.numerics.basis.LagBasis;
import graphon.numerics.fold.Epoch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a change of the coupling after every span of blocks, since the last change. What it finds depends on the blocks
 * alone, and not on when or how often anyone asks.
 */
public final class ChangeDetector {
    /** The latest changes, across which no sums merge. */
    public static final int BARRIERS = 7;

    private static final int SPANS = 48;
    private static final int REMEMBERED = 100;

    /** With no change, one split passes this about once in a million tries. */
    private static final double SIGNIFICANT = 38;

    /** No model is exact, so with enough data any two spans differ by a little. */
    private static final double LARGE = 0.2;

    /** An unread particle's pull is credited to its neighbours, so only spans with the same company are compared. */
    private static final double SAME_COMPANY = 0.07;

    private final LagBasis lag;
    private final Ladder<Evidence> spans = new Ladder<>(SPANS, Evidence::steps, Evidence::plus);
    private final List<Change> changes = new ArrayList<>();

    private @Nullable Epoch open;
    private long suspect;
    private long found;
    private double dispersion = 1;

    public ChangeDetector(LagBasis lag) {
        this.lag = lag;
    }

    public record Saved(LagBasis lag, Timeline timeline, Optional<Epoch> open, long suspect) {}

    public Saved save() {
        return new Saved(lag, timeline(), Optional.ofNullable(open).map(Epoch::copy), suspect);
    }

    public static ChangeDetector restored(Saved saved) {
        ChangeDetector detector = new ChangeDetector(saved.lag);
        detector.spans.restore(saved.timeline.spans());
        detector.changes.addAll(saved.timeline.changes());
        detector.found = saved.timeline.found();
        detector.dispersion = saved.timeline.dispersion();
        detector.open = saved.open.map(Epoch::copy).orElse(null);
        detector.suspect = saved.suspect;
        return detector;
    }

    /** Adds the epoch of the latest of so many blocks, of which it keeps no array. */
    public Optional<Change> add(Epoch epoch, long blocks, boolean endsSpan) {
        Epoch span = open == null ? epoch.plainAlone().copy() : open.absorb(epoch.plainAlone());
        open = endsSpan ? null : span;
        return endsSpan ? add(Evidence.of(span), blocks) : Optional.empty();
    }

    private Optional<Change> add(Evidence newest, long blocks) {
        spans.replaceAll(span -> span.in(newest.force()));
        spans.add(newest, blocks, barriers());
        // The first span after a change may still hold some of the time before it.
        long since = changes.isEmpty() ? 0 : changes.getLast().block() + 1;
        double company = newest.company() / newest.steps();
        List<Ladder.Rung<Evidence>> alike = spans.rungs().stream()
                .filter(rung -> rung.first() >= since)
                .filter(rung -> Math.abs(rung.sums().company() / rung.sums().steps() / company - 1) < SAME_COMPANY)
                .toList();
        if (alike.size() <= SplitTest.FEWEST_BEFORE) {
            return Optional.empty();
        }
        SplitTest test = SplitTest.of(alike.stream().map(Ladder.Rung::sums).toList(), lag);
        dispersion = test.dispersion();
        suspect = alike.get(test.split()).first();

        if (!(test.chiSquared() > SIGNIFICANT && test.size() > LARGE)) {
            return Optional.empty();
        }
        Ladder.Rung<Evidence> first = alike.get(test.split());
        Change change = new Change(
                first.first(), first.sums().span().low(), newest.span().high(), test.size());
        changes.add(change);
        found++;
        if (changes.size() > REMEMBERED) {
            changes.remove(0);
        }
        return Optional.of(change);
    }

    /** The blocks with which the latest regimes begin, and with which the next is likeliest to. */
    public Set<Long> barriers() {
        return Stream.concat(
                        changes.stream()
                                .skip(Math.max(0, changes.size() - BARRIERS))
                                .map(Change::block),
                        Stream.of(suspect))
                .collect(Collectors.toSet());
    }

    public Timeline timeline() {
        return new Timeline(List.copyOf(changes), found, spans.rungs(), dispersion);
    }
}
