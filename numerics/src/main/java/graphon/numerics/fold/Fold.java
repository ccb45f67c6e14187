package graphon.numerics.fold;

import graphon.numerics.intake.Frame;
import graphon.numerics.basis.Grid;
import graphon.numerics.Interval;
import graphon.numerics.intake.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;
import graphon.numerics.intake.Observations;
import java.util.stream.Stream;

/**
 * Folds a block into its {@link Epoch}. Few particles go row by row, with exact sums over pairs; many go through a
 * mesh; both give the same normal equations. Cost: about P² / 2 for each step, or each occupied node, with P unknowns.
 */
public final class Fold {
    private final Block block;
    private final Grid grid;
    private final Layout layout;
    private final RowWriter writer;
    private final List<Frame> frames;
    private final @Nullable Field[] fields;
    private final Products sampled;
    private final Products unsampled;
    private final Products againstPrior;
    private final Products between;
    private final float[][] rows;
    private final float[][] priorRows;

    private Fold(Block block) {
        this.block = block;
        grid = block.grid();
        layout = grid.layout();
        writer = new RowWriter(grid);
        frames = Stream.concat(block.lead().stream(), block.frames().stream()).toList();
        fields = new Field[frames.size()];
        sampled = new Products(grid.columns(), true);
        unsampled = new Products(grid.columns(), true);
        againstPrior = new Products(grid.columns(), false);
        between = new Products(grid.columns(), true);
        rows = new float[layout.dimension()][grid.columns()];
        priorRows = new float[layout.dimension()][grid.columns()];
    }

    public static Epoch of(Block block) {
        return new Fold(block).run();
    }

    private Epoch run() {
        StepTotals totals = StepTotals.NONE;
        int first = block.lead().size();
        for (int frame = first; frame < frames.size(); frame++) {
            StepTotals own = StepTotals.of(frames.get(frame).readings(), layout);
            if (own.count() > 0) {
                float[][] sums = fold(frame, block.isSampled(frame - first));
                for (int axis = 0; axis < own.sharedFrames(); axis++) {
                    between.add(layout.dimension() / own.exposure(), sums[axis], sums[axis]);
                }
                totals = totals.plus(own);
            }
            if (frame > 0 && frames.get(frame).isCrowded()) {
                fields[frame - 1] = null;
            }
        }
        Sums sample = sampled.finish();
        Sums lagged = sample.minus(againstPrior.finish(), block.stride());
        return new Epoch(
                grid,
                new Interval(frames.get(first).time(), frames.get(frames.size() - 1).time()),
                totals,
                sample.plus(unsampled.finish()).withCorner(totals.squares()),
                between.finish(),
                lagged.withCorner(totals.squares() - totals.successive()));
    }

    /** Returns the weighted sum of the frame's rows, by axis. */
    private float[][] fold(int frame, boolean withPrior) {
        Observations steps = frames.get(frame).readings();
        Products plain = withPrior ? sampled : unsampled;
        if (layout.dimension() == 1 && field(frame) instanceof MeshField mesh) {
            if (withPrior && frame > 0) {
                MeshField prior = field(frame - 1) instanceof MeshField known
                        ? known
                        : new MeshField(grid, frames.get(frame - 1), writer);
                NodePairs.foldAgainstPrior(steps, mesh, prior, grid, againstPrior);
            }
            return new float[][] {NodePairs.foldPlain(steps, mesh, grid, plain)};
        }
        float[][] sums = new float[layout.dimension()][grid.columns()];
        for (int at = 0; at < steps.size(); at++) {
            if (steps.startsStep(at)) {
                double exposure = steps.weight[at] * (double) steps.duration[at] / layout.step();
                field(frame).rows(steps.place[at], steps.state, at * steps.dimension, rows);
                writeRates(rows, steps.move, at, steps.duration[at]);
                boolean preceded = withPrior && writePriorRows(frame, steps, at);
                for (int axis = 0; axis < rows.length; axis++) {
                    plain.add(exposure, rows[axis], rows[axis]);
                    Products.addScaled(sums[axis], (float) exposure, rows[axis]);
                    if (preceded) {
                        againstPrior.add(exposure, rows[axis], priorRows[axis]);
                    }
                }
            }
        }
        return sums;
    }

    private boolean writePriorRows(int frame, Observations steps, int at) {
        if (frame == 0 || steps.priorDuration[at] == 0) {
            return false;
        }
        // The duration is a float, so the earlier time is only nearly known.
        double then = steps.time[at] - steps.priorDuration[at] * (1 - 1e-5);
        int prior = frame - 1;
        while (prior > 0 && frames.get(prior).time() > then && !frames.get(frame).isCrowded()) {
            prior--;
        }
        double[] before = new double[steps.dimension];
        for (int axis = 0; axis < before.length; axis++) {
            int k = at * steps.dimension + axis;
            before[axis] = layout.wrap().state(steps.state[k] - steps.priorMove[k]);
        }
        field(prior).rows(steps.place[at], before, 0, priorRows);
        writeRates(priorRows, steps.priorMove, at, steps.priorDuration[at]);
        return true;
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
            field = frame.isCrowded()
                    ? new MeshField(grid, frame, writer)
                    : new PairField(grid, frame.present(), writer);
            fields[index] = field;
        }
        return field;
    }
}
