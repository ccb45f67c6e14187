package graphon.numerics.fold;

import graphon.numerics.Interval;
import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.StepTotals;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Folds a block into its {@link Epoch}. Few particles go row by row, with exact sums over pairs; many go through a
 * mesh; both give the same normal equations. Cost: about P² / 2 for each step, or each occupied node, with P unknowns.
 */
public final class Fold {
    private final Block block;
    private final Grid grid;
    private final Products sampled;
    private final Products unsampled;
    private final Products againstPrior;
    private final Products between;
    private final Products laggedBetween;
    private int folded;

    private Fold(Block block) {
        this.block = block;
        grid = block.grid();
        sampled = new Products(grid.columns(), true);
        unsampled = new Products(grid.columns(), true);
        againstPrior = new Products(grid.columns(), false);
        between = new Products(grid.columns(), true);
        laggedBetween = new Products(grid.columns(), false);
    }

    public static Epoch of(Block block) {
        return new Fold(block).run();
    }

    private Epoch run() {
        StepTotals totals = block.stretches().stream().map(this::fold).reduce(StepTotals.NONE, StepTotals::plus);
        DoubleSummaryStatistics times =
                block.frames().stream().mapToDouble(Frame::time).summaryStatistics();
        Sums sample = sampled.finish();
        Sums lagged = againstPrior.finish().takenFrom(sample, block.stride());
        return new Epoch(
                grid,
                new Interval(times.getMin(), times.getMax()),
                totals,
                new RowSums(
                        unsampled.finish().add(sample).withCorner(totals.squares()),
                        lagged.withCorner(totals.squares() - totals.successive())),
                new RowSums(between.finish(), laggedBetween.finish().withCorner(totals.sharedLagged())));
    }

    private StepTotals fold(Block.Stretch stretch) {
        List<FrameSums> sums = new ArrayList<>();
        for (Frame frame : stretch.frames()) {
            sums.add(
                    block.isSampled(folded++, frame)
                            ? new FrameSums(grid, frame, sampled, againstPrior)
                            : new FrameSums(grid, frame, unsampled, null));
        }
        MeshFold.fold(grid, stretch.lead(), sums);
        PairFold.fold(grid, stretch.lead(), sums, block.noisy());
        StepTotals totals = StepTotals.NONE;
        for (FrameSums frame : sums) {
            frame.addMeans(between, laggedBetween, block.stride());
            totals = totals.plus(frame.totals);
        }
        return totals;
    }
}
