package graphon.numerics.fold;

import graphon.numerics.Interval;
import graphon.numerics.intake.Moments;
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

    /** From each frame's moments. */
    static Extent of(List<List<Moments>> frames) {
        int dimension = frames.get(0).size();
        List<Interval> bulk = new ArrayList<>();
        double squares = 0;
        for (int axis = 0; axis < dimension; axis++) {
            Interval range = frames.get(0).get(axis).bulk(BULK_IN_DEVIATIONS);
            double deviations = 0;
            for (List<Moments> frame : frames) {
                range = range.union(frame.get(axis).bulk(BULK_IN_DEVIATIONS));
                deviations += frame.get(axis).deviation();
            }
            bulk.add(range);
            squares += Math.pow(NORMAL_SD_PER_MEAN_DEVIATION * deviations / frames.size(), 2);
        }
        return new Extent(Math.sqrt(squares / dimension), bulk);
    }
}
