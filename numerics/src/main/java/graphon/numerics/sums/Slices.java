package graphon.numerics.sums;

import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The kernel sums over a run of any length, in at most {@value #CELLS} closed cells of time and one that is open. Each
 * sampling step gets its own cell until they run out; then the shortest neighbours merge.
 */
final class Slices {
    static final int CELLS = 256;

    /** Caps memory at about 30 MB where the state has several dimensions, or fills its whole range at every label. */
    private static final long MOST_VALUES = 7_500_000;

    private static final int FEWEST_CELLS = 16;
    private static final double SHORTEST_IN_STEPS = 0.75;

    private final Layout layout;
    private final List<Slice> closed = new ArrayList<>();
    private Slice.@Nullable Builder open;
    private double width;

    Slices(Layout layout) {
        this.layout = layout;
        width = SHORTEST_IN_STEPS * layout.step();
    }

    void add(Frame frame) {
        if (open != null && frame.time() - open.span().low() >= width) {
            closed.add(open.build());
            open = null;
            while (closed.size() > CELLS || (values() > MOST_VALUES && closed.size() > FEWEST_CELLS)) {
                mergeShortest();
            }
        }
        if (open == null) {
            open = new Slice.Builder(layout);
        }
        open.add(frame);
    }

    /** The cells so far, and more frames in cells of their own, without changing anything. */
    List<Slice> with(List<Frame> more) {
        Slices copy = new Slices(layout);
        copy.width = width;
        more.forEach(copy::add);
        List<Slice> all = new ArrayList<>(closed);
        Optional.ofNullable(open).ifPresent(cell -> all.add(cell.build()));
        all.addAll(copy.closed);
        Optional.ofNullable(copy.open).ifPresent(cell -> all.add(cell.build()));
        return List.copyOf(all);
    }

    private long values() {
        long values = 0;
        for (Slice slice : closed) {
            values += slice.states().node().length + (long) slice.states().value().length;
        }
        return values;
    }

    private void mergeShortest() {
        int best = 0;
        for (int cell = 1; cell < closed.size() - 1; cell++) {
            best = joinedSpan(cell) < joinedSpan(best) - layout.step() / 4 ? cell : best;
        }
        // New cells are as long as merged ones, so a long run merges rarely.
        width = Math.max(width, joinedSpan(best) + layout.step() / 2);
        closed.set(best, closed.get(best).merge(closed.remove(best + 1), layout));
    }

    private double joinedSpan(int cell) {
        return closed.get(cell + 1).span().high() - closed.get(cell).span().low();
    }
}
