package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Observations;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds the crowded frames of a stretch, each through its mesh: node by node in one dimension, else step by step. */
final class MeshFold {
    private MeshFold() {}

    static void fold(Grid grid, List<Frame> lead, List<FrameSums> frames) {
        FreeColumns free = new FreeColumns(grid);
        Frame before = lead.isEmpty() ? null : lead.get(lead.size() - 1);
        MeshField prior = null;
        for (FrameSums sums : frames) {
            MeshField own = null;
            if (sums.frame.isCrowded() && sums.totals.count() > 0) {
                if (sums.againstPrior == null) {
                    prior = null;
                } else if (prior == null && before != null) {
                    prior = new MeshField(grid, before, free);
                }
                own = new MeshField(grid, sums.frame, free);
                if (grid.layout().dimension() == 1) {
                    foldNodes(grid, sums, own, prior);
                } else {
                    foldSteps(grid, sums, own, prior);
                }
            }
            before = sums.frame;
            prior = own;
        }
    }

    private static void foldNodes(Grid grid, FrameSums sums, MeshField own, @Nullable MeshField prior) {
        Observations steps = sums.frame.readings();
        sums.addToMean(0, 1, NodeSquares.fold(steps, own, grid, sums.plain, sums.againstPrior == null));
        if (prior != null && sums.againstPrior != null) {
            sums.addToPriorMean(0, 1, NodePairs.fold(steps, own, prior, grid, sums.againstPrior));
        }
    }

    private static void foldSteps(Grid grid, FrameSums sums, MeshField own, @Nullable MeshField prior) {
        Observations steps = sums.frame.readings();
        float[][] rows = new float[steps.dimension][grid.columns()];
        float[][] priorRows = new float[steps.dimension][grid.columns()];
        double[] before = new double[steps.dimension];
        for (int at = 0; at < steps.size(); at++) {
            if (steps.startsStep(at)) {
                own.rows(steps.place[at], steps.state, at * steps.dimension, rows);
                if (prior != null && sums.wantsPrior(at)) {
                    sums.writeStateBefore(at, before);
                    prior.rows(steps.place[at], before, 0, priorRows);
                    sums.add(at, rows, priorRows);
                } else {
                    sums.add(at, rows, null);
                }
            }
        }
    }
}
