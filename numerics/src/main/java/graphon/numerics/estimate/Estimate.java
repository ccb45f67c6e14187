package graphon.numerics.estimate;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.changes.Change;
import graphon.numerics.changes.OverTime;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.fields.FieldGrid;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.fields.Smoothing;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Population;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An answer, in the user's units.
 *
 * @param notes plain sentences: why, what was corrected, what would help
 * @param findings empty while there are no steps to learn from
 */
public record Estimate(
        Status status, List<String> notes, Population population, Counts readings, Optional<Findings> findings) {

    /**
     * What the steps showed.
     *
     * @param span the times of the first and last closed frames that were used
     * @param curves present only when the status is {@code ESTIMATED}
     * @param fit the weighted deconvolution by lag, whatever the verdict on it
     * @param fields present if the question asked for points or was a full one
     */
    public record Findings(
            Layout layout,
            Interval span,
            Optional<Curves> curves,
            Deconvolution fit,
            Optional<Fields> fields,
            Course course) {}

    /**
     * The graphon and force that are shown.
     *
     * @param force absent for the paper's method
     * @param measures present where they are the weighted deconvolution's by lag
     */
    public record Curves(Graphon graphon, Optional<Curve> force, Optional<Coupling> measures) {}

    /** Density, drift and σ² by state. {@code points} answers the question's, in order. */
    public record Fields(
            Smoothing bandwidths,
            List<KernelFields.Value> points,
            Optional<FieldGrid> grid,
            Optional<Curve> diffusion) {}

    /**
     * How the coupling went over time.
     *
     * @param regimes for a full question, an estimate for each of the latest stretches between changes
     */
    public record Course(List<Change> changes, List<Estimate> regimes, Optional<OverTime> overTime) {}

    /** Every particle's label, in the largest run. */
    public double[] labels() {
        return population.labels();
    }

    public int particles() {
        return labels().length;
    }

    public Optional<Curves> curves() {
        return findings.flatMap(Findings::curves);
    }

    public List<Change> changes() {
        return findings.map(found -> found.course.changes).orElse(List.of());
    }

    public List<Estimate> regimes() {
        return findings.map(found -> found.course.regimes).orElse(List.of());
    }

    /** The graphon, if there is one and it is a function of the lag. */
    public Optional<Graphon.ByLag> byLag() {
        return curves().map(Curves::graphon)
                .filter(Graphon.ByLag.class::isInstance)
                .map(Graphon.ByLag.class::cast);
    }

    /** g by lag, with its band. Empty unless the status is {@code ESTIMATED}, and for a general G: see {@link #curves}. */
    public Optional<Curve> graphon() {
        return byLag().map(Graphon.ByLag::curve);
    }

    /** The pair force F, with its band. Empty unless the status is {@code ESTIMATED}. */
    public Optional<Curve> force() {
        return curves().flatMap(Curves::force);
    }

    /** With what only the reader of the input knows. */
    public Estimate with(Counts counts, List<String> moreNotes) {
        return new Estimate(
                status, Stream.concat(notes.stream(), moreNotes.stream()).toList(), population, counts, findings);
    }
}
