package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.StepTotals;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import org.jspecify.annotations.Nullable;

/** Where the rows of one frame's steps go: into the block's products, and into the frame's own means. */
final class FrameSums {
    final Frame frame;
    final StepTotals totals;
    final Products plain;

    /** Null unless the frame is one of the sample. */
    final @Nullable Products againstPrior;

    private final Grid grid;
    private final Layout layout;
    private final double exposure;

    /** By axis: the weighted sums of the rows, and of the rows before. No axis has any if the steps are too few. */
    private final float[][] rows;

    private final float[][] priorRows;

    FrameSums(Grid grid, Frame frame, Products plain, @Nullable Products againstPrior) {
        this.grid = grid;
        this.frame = frame;
        this.plain = plain;
        this.againstPrior = againstPrior;
        layout = grid.layout();
        StepTotals all = frame.totals(layout, 0);
        exposure = all.exposure();
        rows = new float[all.sharedFrames() > 0 ? layout.dimension() : 0][grid.columns()];
        priorRows = new float[againstPrior == null ? 0 : rows.length][grid.columns()];
        for (int axis = 1; axis < layout.dimension() && all.count() > 0; axis++) {
            all = all.plus(frame.totals(layout, axis));
        }
        totals = all;
    }

    /** Whether a step is also folded against its particle's step before. */
    boolean wantsPrior(Observations steps, int at) {
        return againstPrior != null && steps.priorDuration[at] > 0;
    }

    /** The state from which the step before began. */
    void writeStateBefore(Observations steps, int at, double[] before) {
        for (int axis = 0; axis < before.length; axis++) {
            int k = at * before.length + axis;
            before[axis] = layout.wrap().state(steps.state[k] - steps.priorMove[k]);
        }
    }

    /** Adds a step's rows, one for each axis, and fills in their rates. */
    void add(Observations steps, int at, float[][] own, float @Nullable [][] prior) {
        double weight = steps.weight[at] * (double) steps.duration[at] / layout.step();
        for (int axis = 0; axis < own.length; axis++) {
            int k = at * own.length + axis;
            own[axis][grid.unknowns()] = rate(steps.move[k], steps.duration[at]);
            plain.add(weight, own[axis], own[axis]);
            addToMean(axis, weight, own[axis]);
            if (prior != null && againstPrior != null) {
                prior[axis][grid.unknowns()] = rate(steps.priorMove[k], steps.priorDuration[at]);
                againstPrior.add(weight, own[axis], prior[axis]);
                addToPriorMean(axis, weight, prior[axis]);
            }
        }
    }

    void addToMean(int axis, double weight, float[] row) {
        if (axis < rows.length) {
            Rows.addScaled(rows[axis], (float) weight, row);
        }
    }

    void addToPriorMean(int axis, double weight, float[] row) {
        if (axis < priorRows.length) {
            Rows.addScaled(priorRows[axis], (float) weight, row);
        }
    }

    /** Once all steps are in: adds the part of the sums that the frame's means make up. */
    void addMeans(Products between, Products laggedBetween, int stride) {
        for (int axis = 0; axis < rows.length; axis++) {
            between.add(1 / exposure, rows[axis], rows[axis]);
            if (axis < priorRows.length) {
                Rows.addScaled(priorRows[axis], -1, rows[axis]);
                laggedBetween.add(-stride / exposure, rows[axis], priorRows[axis]);
            }
        }
    }

    private float rate(double move, double duration) {
        return (float) (move / layout.move() * layout.step() / duration);
    }
}
