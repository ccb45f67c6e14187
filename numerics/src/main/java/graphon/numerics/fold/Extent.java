package graphon.numerics.fold;

import graphon.numerics.Interval;
import graphon.numerics.intake.Frame;
import java.util.ArrayList;
import java.util.List;

/**
 * Where the states of some frames lie.
 *
 * @param spread the standard deviation within a frame, along one axis, as if the states were normal
 * @param bulk the range that holds nearly all states, along each axis
 */
record Extent(double spread, List<Interval> bulk) {
    private static final double NORMAL_SD_PER_MEAN_DEVIATION = 1.2533;
    private static final double BULK_IN_DEVIATIONS = 4;

    static Extent of(List<Frame> frames, int dimension) {
        List<Interval> bulk = new ArrayList<>();
        double squares = 0;
        for (int axis = 0; axis < dimension; axis++) {
            Interval range = frames.get(0).moments().get(axis).bulk(BULK_IN_DEVIATIONS);
            double deviations = 0;
            for (Frame frame : frames) {
                range = range.union(frame.moments().get(axis).bulk(BULK_IN_DEVIATIONS));
                deviations += frame.moments().get(axis).deviation();
            }
            bulk.add(range);
            squares += Math.pow(NORMAL_SD_PER_MEAN_DEVIATION * deviations / frames.size(), 2);
        }
        return new Extent(Math.sqrt(squares / dimension), bulk);
    }
}
