package graphon.numerics.fold;

import graphon.numerics.Interval;
import graphon.numerics.basis.Grid;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Folds a block into its {@link Epoch}. Few particles go row by row, with exact sums over pairs; many go through a
 * mesh; both give the same normal equations. Cost: about P² / 2 for each step, or each occupied node, with P unknowns.
 */
public final class Fold {
    private final Block block;
    private final Grid grid;
    private final Layout layout;
    private final FreeColumns free;

    private final Products sampled;
    private final Products unsampled;
    private final Products againstPrior;
    private final Products between;
    private final Products laggedBetween;

    private final float[][] rows;
    private final float[][] priorRows;
    private int folded;

    // Of the stretch that is being folded, its lead included.
    private List<Frame> frames = List.of();
    private @Nullable Field[] fields = new Field[0];
    private PastRows pastRows = new PastRows();

    private Fold(Block block) {
        this.block = block;
        grid = block.grid();
        layout = grid.layout();
        free = new FreeColumns(grid);

        sampled = new Products(grid.columns(), true);
        unsampled = new Products(grid.columns(), true);
        againstPrior = new Products(grid.columns(), false);
        between = new Products(grid.columns(), true);
        laggedBetween = new Products(grid.columns(), false);
        rows = new float[layout.dimension()][grid.columns()];
        priorRows = new float[layout.dimension()][grid.columns()];
    }

    public static Epoch of(Block block) {
        return new Fold(block).run();
    }

    private StepTotals fold(Block.Stretch stretch) {
        frames = Stream.concat(stretch.lead().stream(), stretch.frames().stream())
                .toList();
        fields = new Field[frames.size()];
        pastRows = new PastRows();
        StepTotals totals = StepTotals.NONE;
        int first = stretch.lead().size();
        for (int frame = 0; frame < first && isAveraged(frame); frame++) {
            Observations steps = frames.get(frame).readings();
            for (int at = 0; at < steps.size(); at++) {
                field(frame).rows(steps.place[at], steps.state, at * steps.dimension, rows);
                pastRows.add(steps.particle[at], rows);
            }
        }
        for (int frame = first; frame < frames.size(); frame++) {
            totals = totals.plus(fold(frame, block.isSampled(folded++)));
            if (frame > 0 && frames.get(frame).isCrowded()) {
                fields[frame - 1] = null;
            }
        }
        return totals;
    }

    private Epoch run() {
        StepTotals totals = block.stretches().stream().map(this::fold).reduce(StepTotals.NONE, StepTotals::plus);
        DoubleSummaryStatistics times =
                block.frames().stream().mapToDouble(Frame::time).summaryStatistics();
        Sums sample = sampled.finish();
        Sums lagged = sample.minus(againstPrior.finish(), block.stride());
        return new Epoch(
                grid,
                new Interval(times.getMin(), times.getMax()),
                totals,
                new RowSums(
                        sample.plus(unsampled.finish()).withCorner(totals.squares()),
                        lagged.withCorner(totals.squares() - totals.successive())),
                new RowSums(between.finish(), laggedBetween.finish().withCorner(totals.sharedLagged())));
    }

    private StepTotals fold(int frame, boolean withPrior) {
        StepTotals first = StepTotals.of(frames.get(frame), layout, 0);
        if (first.count() == 0) {
            return first;
        }
        float[][] sums = new float[layout.dimension()][grid.columns()];
        float[][] priorSums = new float[withPrior ? layout.dimension() : 0][grid.columns()];
        if (layout.dimension() == 1 && field(frame) instanceof MeshField mesh) {
            foldNodes(frame, mesh, withPrior, sums, priorSums);
        } else {
            foldRows(frame, withPrior, sums, priorSums);
        }
        for (int axis = 0; axis < sums.length && first.sharedFrames() > 0; axis++) {
            between.add(1 / first.exposure(), sums[axis], sums[axis]);
            if (withPrior) {
                Products.addScaled(priorSums[axis], -1, sums[axis]);
                laggedBetween.add(-block.stride() / first.exposure(), sums[axis], priorSums[axis]);
            }
        }
        return IntStream.range(1, sums.length)
                .mapToObj(axis -> StepTotals.of(frames.get(frame), layout, axis))
                .reduce(first, StepTotals::plus);
    }

    /** Also adds up the frame's weighted rows, and those of the steps before. */
    private void foldNodes(int frame, MeshField mesh, boolean withPrior, float[][] sums, float[][] priorSums) {
        Observations steps = frames.get(frame).readings();
        sums[0] = NodePairs.foldPlain(steps, mesh, grid, withPrior ? sampled : unsampled);
        if (withPrior && frame > 0) {
            MeshField prior = field(frame - 1) instanceof MeshField known
                    ? known
                    : new MeshField(grid, frames.get(frame - 1), free);
            priorSums[0] = NodePairs.foldAgainstPrior(steps, mesh, prior, grid, againstPrior);
        }
    }

    private void foldRows(int frame, boolean withPrior, float[][] sums, float[][] priorSums) {
        Observations steps = frames.get(frame).readings();
        Products plain = withPrior ? sampled : unsampled;
        for (int at = 0; at < steps.size(); at++) {
            if (steps.startsStep(at)) {
                double exposure = steps.weight[at] * (double) steps.duration[at] / layout.step();
                field(frame).rows(steps.place[at], steps.state, at * steps.dimension, rows);
                writeRates(rows, steps.move, at, steps.duration[at]);
                boolean preceded = withPrior && writePriorRows(frame, steps, at);
                if (isAveraged(frame)) {
                    pastRows.add(steps.particle[at], rows);
                }
                for (int axis = 0; axis < rows.length; axis++) {
                    plain.add(exposure, rows[axis], rows[axis]);
                    Products.addScaled(sums[axis], (float) exposure, rows[axis]);
                    if (preceded) {
                        againstPrior.add(exposure, rows[axis], priorRows[axis]);
                        Products.addScaled(priorSums[axis], (float) exposure, priorRows[axis]);
                    }
                }
            }
        }
    }

    private boolean writePriorRows(int frame, Observations steps, int at) {
        if (frame == 0 || steps.priorDuration[at] == 0) {
            return false;
        }
        if (!isAveraged(frame) || !pastRows.write(steps.particle[at], priorRows)) {
            writeRowsBefore(frame, steps, at);
        }
        writeRates(priorRows, steps.priorMove, at, steps.priorDuration[at]);
        return true;
    }

    private boolean isAveraged(int frame) {
        return block.noisy() && !frames.get(frame).isCrowded();
    }

    private void writeRowsBefore(int frame, Observations steps, int at) {
        // The duration is a float, so the earlier time is only nearly known.
        double then = steps.time[at] - steps.priorDuration[at] * (1 - 1e-5);
        int prior = frame - 1;
        while (prior > 0
                && frames.get(prior).time() > then
                && !frames.get(frame).isCrowded()) {
            prior--;
        }
        double[] before = new double[steps.dimension];
        for (int axis = 0; axis < before.length; axis++) {
            int k = at * steps.dimension + axis;
            before[axis] = layout.wrap().state(steps.state[k] - steps.priorMove[k]);
        }
        field(prior).rows(steps.place[at], before, 0, priorRows);
    }

    private void writeRates(float[][] target, float[] moves, int at, double duration) {
        for (int axis = 0; axis < target.length; axis++) {
            double rate = moves[at * target.length + axis] / layout.move() * layout.step() / duration;
            target[axis][grid.unknowns()] = (float) rate;
        }
    }

    private Field field(int index) {
        Field field = fields[index];
        if (field == null) {
            Frame frame = frames.get(index);
            field = frame.isCrowded() ? new MeshField(grid, frame, free) : new PairField(grid, frame.present(), free);
            fields[index] = field;
        }
        return field;
    }
}
