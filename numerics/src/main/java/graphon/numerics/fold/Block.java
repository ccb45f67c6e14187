package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.intake.Frame;
import java.util.List;

/**
 * Consecutive frames that are folded together, with all that the fold needs. Blocks can be folded in any order, on any
 * thread.
 *
 * @param lead the frames just before, in which the first steps' earlier rows lie
 * @param firstFrame how many frames came before
 * @param stride one frame in this many is also folded against the rows of the steps before
 * @param noisy the readings' error is plainly larger than their steps
 * @param edgeShare the share of the frames that is folded into {@link EdgeSums}
 */
public record Block(
        Grid grid, List<Frame> lead, List<Frame> frames, long firstFrame, int stride, boolean noisy, double edgeShare) {
    private static final double GOLDEN = 0.6180339887498949;

    boolean isSampled(int frame) {
        return lot(frame) * stride < 1;
    }

    boolean feedsEdges(int frame) {
        return lot(frame) < edgeShare;
    }

    /** In [0, 1), and spread evenly, but in step with no rhythm that the sensors' clocks may have. */
    private double lot(int frame) {
        return (firstFrame + frame + 0.5) * GOLDEN % 1;
    }
}
