package graphon.numerics.deconvolution;

import graphon.numerics.fold.Epoch;
import java.util.function.Function;
import graphon.numerics.basis.Grid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import graphon.numerics.Matrices;
import java.util.Objects;
import org.ejml.simple.SimpleMatrix;
import graphon.numerics.fold.StepTotals;
import graphon.numerics.fold.Sums;

/** The normal equations of many epochs, added up in the widest of their grids. See {@link Epoch} for the terms. */
final class Pooled {
    final Grid grid;
    final List<Epoch> epochs;
    final StepTotals totals;
    final SimpleMatrix plain;
    final SimpleMatrix between;
    final SimpleMatrix lagged;

    private final Map<Grid, SimpleMatrix> changes = new LinkedHashMap<>();

    Pooled(List<Epoch> epochs) {
        this.epochs = epochs;
        grid = epochs.get(epochs.size() - 1).grid();
        totals = epochs.stream().map(Epoch::totals).reduce(StepTotals.NONE, StepTotals::plus);
        epochs.forEach(epoch -> changes.computeIfAbsent(epoch.grid(), own -> own.express(grid)));
        plain = total(Epoch::plain);
        between = total(Epoch::between);
        lagged = total(Epoch::lagged);
    }

    /** The vector c for which a row times c is the step's residual rate. */
    static SimpleMatrix residual(SimpleMatrix theta) {
        return theta.negative().concatRows(Matrices.column(1));
    }

    /** Sumsᵀ · c for one of an epoch's own sums, in the common grid. */
    SimpleMatrix apply(Epoch epoch, Sums sums, SimpleMatrix c) {
        SimpleMatrix change = Objects.requireNonNull(changes.get(epoch.grid()));
        return epoch.grid().equals(grid)
                ? sums.transposedTimes(c)
                : Matrices.transposedTimes(change, sums.transposedTimes(change.mult(c)));
    }

    private SimpleMatrix total(Function<Epoch, Sums> part) {
        SimpleMatrix total = new SimpleMatrix(grid.columns(), grid.columns());
        changes.forEach((own, change) -> {
            SimpleMatrix sum = Sums.total(epochs.stream().filter(epoch -> epoch.grid().equals(own)).map(part).toList());
            Matrices.addScaled(Matrices.entries(total), 1, Matrices.entries(own.equals(grid) ? sum : Matrices.sandwich(change, sum)));
        });
        return total;
    }
}
