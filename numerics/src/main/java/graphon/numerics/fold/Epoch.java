package graphon.numerics.fold;

import graphon.numerics.Interval;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.Rebasing;
import graphon.numerics.frames.StepTotals;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * The normal equations of a span of time. Their size does not depend on its length, and they add.
 *
 * @param all over every step
 * @param between the part of that which each frame's mean row makes up
 */
public record Epoch(Grid grid, Interval span, StepTotals totals, RowSums all, RowSums between) {
    public static StepTotals totalsOf(List<Epoch> epochs) {
        return epochs.stream().map(Epoch::totals).reduce(StepTotals.NONE, StepTotals::plus);
    }

    /** Joins this epoch to a later one, in that one's grid. */
    public Epoch merge(Epoch later) {
        return join(later, Sums::plus);
    }

    /** The same in this one's own arrays, so nothing else may hold it. */
    public Epoch absorb(Epoch later) {
        return join(later, Sums::add);
    }

    private Epoch join(Epoch later, BinaryOperator<Sums> adding) {
        if (!grid.layout().equals(later.grid.layout())) {
            throw new IllegalArgumentException(
                    "Cannot merge sums made for " + grid.layout() + " with sums made for " + later.grid.layout());
        }
        Epoch early = in(later.grid);
        return new Epoch(
                later.grid,
                span.union(later.span),
                totals.plus(later.totals),
                early.all.with(later.all, adding),
                early.between.with(later.between, adding));
    }

    /** The same sums in arrays of their own. */
    public Epoch copy() {
        return new Epoch(grid, span, totals, all.copy(), between.copy());
    }

    /** With its lagged sums at zero, which makes it a third as costly to merge. */
    public Epoch plainAlone() {
        return new Epoch(grid, span, totals, all.plainAlone(), between.plainAlone());
    }

    private Epoch in(Grid wider) {
        if (grid.equals(wider)) {
            return this;
        }
        Rebasing change = grid.express(wider);
        return new Epoch(wider, span, totals, all.changed(change), between.changed(change));
    }
}
