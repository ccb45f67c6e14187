package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Bins;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Mesh;
import graphon.numerics.intake.Observations;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Folds the crowded frames of a stretch, each through its mesh: node by node if they are binned, else step by step. */
final class MeshFold {
    private MeshFold() {}

    static void fold(Grid grid, List<Frame> lead, List<FrameSums> frames) {
        FreeColumns free = new FreeColumns(grid);
        Frame before = lead.isEmpty() ? null : lead.getLast();
        MeshField prior = null;
        for (FrameSums sums : frames) {
            MeshField own = null;
            if (sums.frame.isCrowded() && sums.totals.count() > 0) {
                own = new MeshField(grid, sums.frame, meshOf(sums.frame, grid), free);
                if (sums.againstPrior == null || before == null) {
                    prior = null;
                } else {
                    Mesh mesh = sums.frame instanceof Frame.Binned binned
                            ? binned.plan().before().orElseThrow()
                            : prior == null ? meshOf(before, grid) : prior.mesh;
                    prior = prior != null && prior.mesh == mesh ? prior : new MeshField(grid, before, mesh, free);
                }
                switch (sums.frame) {
                    case Frame.Binned binned -> foldNodes(grid, binned.bins(), sums, own, prior);
                    case Frame.Listed listed -> foldSteps(grid, listed.readings(), sums, own, prior);
                }
            }
            before = sums.frame;
            prior = own;
        }
    }

    static Mesh meshOf(Frame frame, Grid grid) {
        return frame instanceof Frame.Binned binned
                ? binned.plan().mesh()
                : Mesh.over(frame.moments(), grid.layout(), grid.force().reach());
    }

    private static void foldNodes(Grid grid, Bins bins, FrameSums sums, MeshField own, @Nullable MeshField prior) {
        sums.addToMean(0, 1, NodeSquares.fold(bins.cells(), own, grid, sums.plain, sums.againstPrior == null));
        if (prior != null && sums.againstPrior != null) {
            sums.addToPriorMean(0, 1, NodePairs.fold(bins.pairs(), own, prior, grid, sums.againstPrior));
        }
    }

    private static void foldSteps(
            Grid grid, Observations steps, FrameSums sums, MeshField own, @Nullable MeshField prior) {
        float[][] rows = new float[steps.dimension][grid.columns()];
        float[][] priorRows = new float[steps.dimension][grid.columns()];
        double[] before = new double[steps.dimension];
        // In order of label, so that only the rows round one label are kept at a time.
        int[] order = IntStream.range(0, steps.size()).filter(steps::startsStep).toArray();
        IntArrays.mergeSort(order, (a, b) -> Float.compare(steps.place[a], steps.place[b]));
        for (int at : order) {
            own.rows(steps.place[at], steps.state, at * steps.dimension, rows);
            if (prior != null && sums.wantsPrior(steps, at)) {
                sums.writeStateBefore(steps, at, before);
                prior.rows(steps.place[at], before, 0, priorRows);
                sums.add(steps, at, rows, priorRows);
            } else {
                sums.add(steps, at, rows, null);
            }
        }
    }
}
