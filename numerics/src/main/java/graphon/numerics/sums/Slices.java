package graphon.numerics.sums;

import graphon.numerics.Interval;
import graphon.numerics.frames.Frame;
import graphon.numerics.intake.Layout;
import graphon.numerics.kernel.Slice;
import graphon.numerics.kernel.SpareArrays;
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
    private final SpareArrays spare = new SpareArrays();
    private Slice.@Nullable Builder open;
    private double width;
    private boolean merging = true;

    Slices(Layout layout) {
        this.layout = layout;
        width = SHORTEST_IN_STEPS * layout.step();
    }

    record Saved(List<Slice> cells, double width) {}

    Saved save() {
        return new Saved(with(List.of()), width);
    }

    void restore(Saved saved) {
        closed.addAll(saved.cells);
        width = saved.width;
    }

    void add(Frame frame) {
        if (open != null && !holds(open.span(), frame.time())) {
            close(open.finish());
            open = null;
        }
        if (open == null) {
            // Another run passes through the same times, and its frames join the cells that are there.
            int cell = cellsUpTo(frame.time() + layout.step() / 4) - 1;
            boolean joins = cell >= 0 && holds(closed.get(cell).span(), frame.time());
            if (!joins && frame instanceof Frame.Binned && width < layout.step()) {
                close(frame.slice(layout));
                return;
            }
            open = new Slice.Builder(layout, spare);
            if (joins) {
                open.add(closed.remove(cell));
            }
        }
        if (frame instanceof Frame.Listed listed) {
            open.add(listed.time(), listed.readings().ranks(), listed.moments());
        } else {
            open.add(frame.slice(layout));
        }
    }

    /** The cells with more frames added, without changing anything. */
    List<Slice> with(List<Frame> more) {
        Slices copy = new Slices(layout);
        copy.width = width;
        copy.merging = false;
        copy.closed.addAll(closed);
        Optional.ofNullable(open).ifPresent(cell -> copy.close(cell.build()));
        more.forEach(copy::add);
        Optional.ofNullable(copy.open).ifPresent(cell -> copy.close(cell.build()));
        return List.copyOf(copy.closed);
    }

    private boolean holds(Interval span, double time) {
        return time >= span.low() - layout.step() / 4 && (time <= span.high() || time - span.low() < width);
    }

    private int cellsUpTo(double time) {
        int cells = closed.size();
        while (cells > 0 && closed.get(cells - 1).span().low() > time) {
            cells--;
        }
        return cells;
    }

    private void close(Slice cell) {
        closed.add(cellsUpTo(cell.span().low()), cell);
        while (merging && (closed.size() > CELLS || (values() > MOST_VALUES && closed.size() > FEWEST_CELLS))) {
            mergeShortest();
        }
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
        closed.set(best, closed.get(best).merge(closed.remove(best + 1), layout, spare));
    }

    private double joinedSpan(int cell) {
        return closed.get(cell + 1).span().high() - closed.get(cell).span().low();
    }
}
