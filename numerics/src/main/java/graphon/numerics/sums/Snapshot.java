package graphon.numerics.sums;

import graphon.numerics.Interval;
import graphon.numerics.fold.EdgeSums;
import graphon.numerics.fold.Epoch;
import graphon.numerics.fold.StepTotals;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of a system at one moment. Immutable.
 *
 * @param labels every particle's label, in the user's units
 * @param history the sums, once a frame has closed
 */
public record Snapshot(Counts counts, double[] labels, Optional<History> history) {
    /** The sums of the closed frames. None of the lists is empty. */
    public record History(
            Layout layout, List<Epoch> epochs, Optional<EdgeSums> edges, List<Slice> slices, Frame newest) {
        public Interval span() {
            return new Interval(slices.get(0).span().low(), newest.time());
        }

        public StepTotals totals() {
            return StepTotals.of(epochs);
        }
    }
}
