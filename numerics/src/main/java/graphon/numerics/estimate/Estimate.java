package graphon.numerics.estimate;

import graphon.numerics.Interval;
import graphon.numerics.deconvolution.Curve;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.fields.FieldGrid;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.fields.Smoothing;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Layout;
import java.util.List;
import java.util.Optional;

/**
 * An answer, in the user's units.
 *
 * @param notes plain sentences: why, what was corrected, what would help
 * @param findings empty while there are no steps to learn from
 */
public record Estimate(Status status, List<String> notes, int particles, Counts readings, Optional<Findings> findings) {
    /**
     * What the steps showed.
     *
     * @param span the times of the first and last closed frames
     * @param curves present only when the status is {@code ESTIMATED}
     * @param fit the weighted deconvolution, whatever the verdict on it
     * @param fields present if the question asked for points or the grid
     */
    public record Findings(
            Layout layout, Interval span, Optional<Curves> curves, Deconvolution fit, Optional<Fields> fields) {}

    /**
     * The graphon and force that are shown.
     *
     * @param force absent for the paper's method
     * @param scaledAt the lag at which g equals g0
     */
    public record Curves(Curve graphon, Optional<Curve> force, double scaledAt) {}

    /** Density and drift. {@code points} answers the question's, in order. */
    public record Fields(Smoothing bandwidths, List<KernelFields.Value> points, Optional<FieldGrid> grid) {}

    public Optional<Curves> curves() {
        return findings.flatMap(Findings::curves);
    }
}
