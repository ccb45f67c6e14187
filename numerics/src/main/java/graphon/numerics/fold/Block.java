package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Frame;
import java.util.List;

/**
 * Frames that are folded together, with all that the fold needs. Blocks can be folded in any order, on any thread.
 *
 * @param firstFrame how many frames came before
 * @param stride one frame in this many is also folded against the rows of the steps before
 * @param noisy the readings' error is plainly larger than their steps
 * @param edgeShare the share of the frames that is folded into {@link EdgeSums}
 * @param endsSpan it completes one of the equal spans that are compared for a change of coupling
 */
public record Block(
        Grid grid,
        List<Stretch> stretches,
        long firstFrame,
        int stride,
        boolean noisy,
        double edgeShare,
        boolean endsSpan) {
    private static final double GOLDEN = 0.6180339887498949;

    /**
     * Consecutive frames of one run.
     *
     * @param lead the frames just before, in which the first steps' earlier rows lie
     */
    public record Stretch(List<Frame> lead, List<Frame> frames) {}

    public List<Frame> frames() {
        return stretches.stream().flatMap(stretch -> stretch.frames.stream()).toList();
    }

    /** A binned frame was drawn as it closed. */
    boolean isSampled(int number, Frame frame) {
        return frame instanceof Frame.Binned binned
                ? binned.plan().before().isPresent()
                : isSampled(firstFrame + number, stride);
    }

    static boolean isSampled(long frame, int stride) {
        return lot(frame) * stride < 1;
    }

    boolean feedsEdges(int number) {
        return lot(firstFrame + number) < edgeShare;
    }

    /** In [0, 1), and spread evenly, but in step with no rhythm that the sensors' clocks may have. */
    static double lot(long number) {
        return (number + 0.5) * GOLDEN % 1;
    }
}
