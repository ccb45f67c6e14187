package graphon.numerics.frames;

import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Rank;
import graphon.numerics.kernel.Slice;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * All that is kept of a crowd's frame. Those of disjoint sets of particles add, so each set can be binned where it lives.
 *
 * @param cells see {@link CellSums}
 * @param pairs see {@link PairSums}; empty unless the plan asks for them
 */
public record Bins(SparseSums cells, SparseSums pairs, StepSums steps, Slice slice) {
    /**
     * What all who bin a part of one frame must agree on.
     *
     * @param before the mesh of the frame before, if the steps are also to be summed against their steps before
     */
    public record Plan(double time, Moments moments, Mesh mesh, Optional<Mesh> before) {}

    /** {@code standing} are the present states that were read before the frame. A helper may take half of the work. */
    static Bins of(List<Rank> readings, List<Rank> standing, Plan plan, Layout layout, Executor helper) {
        Errand<SparseSums> cells = Errand.offer(helper, () -> CellSums.of(readings, standing, plan, layout));
        SparseSums pairs = plan.before
                .map(before -> PairSums.of(readings, plan.mesh, before, layout))
                .orElse(PairSums.NONE);
        StepSums steps = StepSums.of(readings, layout, 0);
        Slice slice = Slice.of(plan.time, readings, List.of(plan.moments), layout);
        return new Bins(cells.result(), pairs, steps, slice);
    }

    public Bins plus(Bins other, Layout layout) {
        return new Bins(
                cells.plus(other.cells),
                pairs.plus(other.pairs),
                steps.plus(other.steps),
                slice.merge(other.slice, layout));
    }
}
