package graphon.numerics.changes;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.basis.Rebasing;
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
        Rebasing reduction = new Rebasing()
                .repeat(grid.lag().count(), grid.force().plainShapes())
                .keep(free + 1);
        SimpleMatrix sums = Sums.total(List.of(epoch.all().plain().changed(reduction)))
                .minus(Sums.total(List.of(epoch.between().plain().changed(reduction))));
        SimpleMatrix ofFree = sums.extractMatrix(size, size + free, size, size + free);
        SimpleMatrix left = sums.minus(Matrices.sandwich(
                sums.rows(size, size + free), Matrices.inverse(ofFree.plus(1e-4, Matrices.diagonal(ofFree, 0.1)))));
        int rate = size + free;
        double variance =
                Math.max(left.get(rate, rate), 1e-4 * totals.squares()) / (totals.count() - totals.sharedFrames());
        return new Evidence(
                epoch.span(),
                grid.force(),
                left.extractMatrix(0, size, 0, size).divide(variance),
                left.extractMatrix(0, size, rate, rate + 1).divide(variance),
                totals.count(),
                totals.company());
    }

    Evidence plus(Evidence other) {
        return total(List.of(this, other));
    }

    /** The sum of some evidence for the same forces. */
    static Evidence total(List<Evidence> parts) {
        Evidence first = parts.get(0);
        Interval span = first.span;
        SimpleMatrix gram = first.gram.createLike();
        SimpleMatrix moment = first.moment.createLike();
        double steps = 0;
        double company = 0;
        for (Evidence part : parts) {
            span = span.union(part.span);
            Matrices.addScaled(Matrices.entries(gram), 1, Matrices.entries(part.gram));
            Matrices.addScaled(Matrices.entries(moment), 1, Matrices.entries(part.moment));
            steps += part.steps;
            company += part.company;
        }
        return new Evidence(span, first.force, gram, moment, steps, company);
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

    Normal equations() {
        return new Normal(gram, moment);
    }

    /** The equations for g, where the force is f. */
    Normal byLag(SimpleMatrix f) {
        return equations().along(SimpleMatrix.identity(lags()).kron(f));
    }

    /** The best force for a given g. */
    SimpleMatrix forceFor(SimpleMatrix g) {
        return equations()
                .along(g.kron(SimpleMatrix.identity(PlainForces.COUNT)))
                .solution();
    }
}
