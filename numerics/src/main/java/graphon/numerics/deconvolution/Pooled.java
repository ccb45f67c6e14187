package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.Rebasing;
import graphon.numerics.fold.Epoch;
import graphon.numerics.fold.RowSums;
import graphon.numerics.fold.Sums;
import graphon.numerics.frames.StepTotals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.ejml.simple.SimpleMatrix;

/** The normal equations of many epochs, added up in the widest of their grids. See {@link Epoch} for the terms. */
final class Pooled {
    final Grid grid;
    final List<Epoch> epochs;
    final StepTotals totals;
    final SimpleMatrix plain;
    final SimpleMatrix lagged;
    final SimpleMatrix plainBetween;
    final SimpleMatrix laggedBetween;

    private final Map<Grid, Rebasing> changes = new LinkedHashMap<>();

    Pooled(List<Epoch> epochs) {
        this.epochs = epochs;
        grid = epochs.getLast().grid();
        totals = Epoch.totalsOf(epochs);
        epochs.forEach(epoch -> changes.computeIfAbsent(epoch.grid(), own -> own.express(grid)));
        plain = total(epochs, epoch -> epoch.all().plain());
        lagged = total(epochs, epoch -> epoch.all().lagged());
        plainBetween = total(epochs, epoch -> epoch.between().plain());
        laggedBetween = total(epochs, epoch -> epoch.between().lagged());
    }

    /** The vector c for which a row times c is the step's residual rate. */
    static SimpleMatrix residual(SimpleMatrix theta) {
        return theta.negative().concatRows(Matrices.column(1));
    }

    /** Sᵀc in the common grid, where S is one of an epoch's sums less a share of its between-frame part. */
    SimpleMatrix apply(Epoch epoch, Function<RowSums, Sums> which, double centring, SimpleMatrix c) {
        Rebasing change = Objects.requireNonNull(changes.get(epoch.grid()));
        SimpleMatrix own = change.times(c);
        SimpleMatrix product = which.apply(epoch.all()).transposedTimes(own);
        if (centring > 0) {
            product = product.plus(-centring, which.apply(epoch.between()).transposedTimes(own));
        }
        return change.transposedTimes(product);
    }

    /** The plain sums of some of the epochs, less a share of their between-frame part. */
    SimpleMatrix centred(List<Epoch> some, double centring) {
        SimpleMatrix all = total(some, epoch -> epoch.all().plain());
        return centring > 0
                ? all.plus(-centring, total(some, epoch -> epoch.between().plain()))
                : all;
    }

    private SimpleMatrix total(List<Epoch> some, Function<Epoch, Sums> part) {
        List<Sums> parts = new ArrayList<>();
        changes.forEach((own, change) -> {
            List<Sums> alike = some.stream()
                    .filter(epoch -> epoch.grid().equals(own))
                    .map(part)
                    .toList();
            parts.addAll(
                    own.equals(grid) || alike.isEmpty()
                            ? alike
                            : List.of(Sums.of(alike).changed(change)));
        });
        return Sums.total(parts);
    }
}
