package graphon.numerics.estimate;

import graphon.numerics.InputException;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.paper.PaperParameters;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/**
 * What to work out from a snapshot.
 *
 * @param paper estimate the graphon by the paper's (2.5), with these parameters, instead of the weighted deconvolution
 * @param g0 the value to which g is scaled
 * @param force the pair force, if it is known; g then comes out in absolute size
 * @param bandwidths chosen from the data if empty
 * @param period the time to which the answer is confined, as nearly as the epochs allow
 * @param full whether to give density, drift and diffusion on a grid, the held-out check, the regimes and g over time too
 */
public record Question(
        Optional<PaperParameters> paper,
        double g0,
        Optional<DoubleUnaryOperator> force,
        Optional<Bandwidths> bandwidths,
        List<Point> points,
        Period period,
        boolean full) {

    /** The graphon, the force and the diffusion, by the default method. */
    public static final Question COUPLING = at(List.of(), false);

    public Question {
        if (!(g0 > 0) || !Double.isFinite(g0)) {
            throw new InputException("--g0 must be above zero.");
        }
        if (force.isPresent() && (paper.isPresent() || g0 != 1)) {
            throw new InputException(
                    "--force sets g's scale, and is for the weighted method: leave out --g0 and --method paper.");
        }
    }

    /** By the default method, with density and drift at some points. */
    public static Question at(List<Point> points, boolean full) {
        return new Question(Optional.empty(), 1, Optional.empty(), Optional.empty(), points, Period.ALL, full);
    }

    /** The same question about the graphon and force alone. */
    Question brief() {
        return new Question(paper, g0, force, bandwidths, List.of(), period, false);
    }

    /** Where to give the density and drift. */
    public record Point(double time, double label, List<Double> state) {}
}
