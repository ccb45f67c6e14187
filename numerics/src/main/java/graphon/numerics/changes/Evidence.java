package graphon.numerics.changes;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.fold.Epoch;
import graphon.numerics.fold.Sums;
import graphon.numerics.frames.StepTotals;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * What a span of time says about the coupling alone: its normal equations for g ⊗ (the plain forces), in units of its
 * own noise, with each frame's mean and the span's own free term taken out. So neither a force common to all, nor a
 * change in the external force or the noise, shows in them. Size: (3L)² numbers for L functions of the lag.
 *
 * @param company the summed number of particles present at each step
 */
public record Evidence(
        Interval span, ForceBasis force, SimpleMatrix gram, SimpleMatrix moment, double steps, double company) {
    /** Fewer steps than this cannot spare a free term of their own. */
    private static final int FEWEST_STEPS = 100;

    public static Evidence of(Epoch epoch) {
        Grid grid = epoch.grid();
        int size = grid.lag().count() * PlainForces.COUNT;
        int free = grid.free().count();
        StepTotals totals = epoch.totals();
        if (totals.count() < FEWEST_STEPS || totals.squares() == 0) {
            return new Evidence(
                    epoch.span(), grid.force(), new SimpleMatrix(size, size), new SimpleMatrix(size, 1), 0, 0);
        }
        SimpleMatrix reduction = new SimpleMatrix(grid.columns(), size + 1 + free);
        reduction.insertIntoThis(
                0,
                0,
                SimpleMatrix.identity(grid.lag().count()).kron(grid.force().plainShapes()));
        reduction.set(grid.unknowns(), size, 1);
        reduction.insertIntoThis(grid.pairs(), size + 1, SimpleMatrix.identity(free));
        SimpleMatrix centred = Sums.total(List.of(epoch.all().plain()));
        Matrices.addScaled(
                Matrices.entries(centred),
                -1,
                Matrices.entries(Sums.total(List.of(epoch.between().plain()))));
        SimpleMatrix sums = Matrices.sandwich(reduction, centred);
        SimpleMatrix ofFree = sums.extractMatrix(size + 1, size + 1 + free, size + 1, size + 1 + free);
        SimpleMatrix left = sums.extractMatrix(0, size + 1, 0, size + 1)
                .minus(Matrices.sandwich(
                        sums.extractMatrix(size + 1, size + 1 + free, 0, size + 1),
                        Matrices.inverse(ofFree.plus(1e-4, Matrices.diagonal(ofFree, 0.1)))));
        double variance =
                Math.max(left.get(size, size), 1e-4 * totals.squares()) / (totals.count() - totals.sharedFrames());
        return new Evidence(
                epoch.span(),
                grid.force(),
                left.extractMatrix(0, size, 0, size).divide(variance),
                left.extractMatrix(0, size, size, size + 1).divide(variance),
                totals.count(),
                totals.company());
    }

    /** The sum with other evidence for the same forces. */
    Evidence plus(Evidence other) {
        return new Evidence(
                span.union(other.span),
                force,
                gram.plus(other.gram),
                moment.plus(other.moment),
                steps + other.steps,
                company + other.company);
    }

    Evidence in(ForceBasis wider) {
        if (wider.equals(force)) {
            return this;
        }
        SimpleMatrix change = SimpleMatrix.identity(lags()).kron(force.expressPlain(wider));
        return new Evidence(
                span, wider, Matrices.sandwich(change, gram), Matrices.transposedTimes(change, moment), steps, company);
    }

    int lags() {
        return moment.getNumRows() / PlainForces.COUNT;
    }

    /** The equations for g, where the force is f. */
    Normal byLag(SimpleMatrix f) {
        int lags = lags();
        int size = moment.getNumRows();
        double[] all = Matrices.entries(gram);
        double[] weights = Matrices.entries(f);
        double[][] products = new double[lags][lags];
        double[] moments = new double[lags];
        for (int a = 0; a < size; a++) {
            double weight = weights[a % PlainForces.COUNT];
            double[] row = products[a / PlainForces.COUNT];
            moments[a / PlainForces.COUNT] += weight * moment.get(a);
            for (int b = 0; b < size; b++) {
                row[b / PlainForces.COUNT] += weight * weights[b % PlainForces.COUNT] * all[a * size + b];
            }
        }
        return new Normal(new SimpleMatrix(products), Matrices.column(moments));
    }

    /** The best force for a given g. */
    SimpleMatrix forceFor(SimpleMatrix g) {
        return new Normal(gram, moment)
                .along(g.kron(SimpleMatrix.identity(PlainForces.COUNT)))
                .solution();
    }
}
