package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.Interval;
import org.ejml.simple.SimpleMatrix;

/**
 * The normal equations of a span of time. With r a step's row (see {@link Grid}), r' the row of the particle's step
 * before (zero where there is none), and sums over steps weighted by w Δt:
 *
 * <pre>
 *   plain    Σ r rᵀ
 *   between  the part of plain that each frame's mean row makes up
 *   lagged   Σ r (r - r')ᵀ
 * </pre>
 *
 * Their size does not depend on the length of the span, and they add.
 */
public record Epoch(Grid grid, Interval span, StepTotals totals, Sums plain, Sums between, Sums lagged) {
    /** Joins this epoch to a later one, in that one's grid. */
    public Epoch merge(Epoch later) {
        if (!grid.layout().equals(later.grid.layout())) {
            throw new IllegalArgumentException(
                    "Cannot merge sums made for " + grid.layout() + " with sums made for " + later.grid.layout());
        }
        Epoch early = in(later.grid);
        return new Epoch(
                later.grid,
                span.union(later.span),
                totals.plus(later.totals),
                early.plain.plus(later.plain),
                early.between.plus(later.between),
                early.lagged.plus(later.lagged));
    }

    private Epoch in(Grid wider) {
        if (grid.equals(wider)) {
            return this;
        }
        SimpleMatrix change = grid.express(wider);
        return new Epoch(wider, span, totals, plain.changed(change), between.changed(change), lagged.changed(change));
    }
}
