package graphon.numerics.estimate;

import graphon.numerics.InputException;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.paper.PaperParameters;
import java.util.List;
import java.util.Optional;

/**
 * What to work out from a snapshot.
 *
 * @param paper estimate the graphon by the paper's (2.5), with these parameters, instead of the weighted deconvolution
 * @param g0 the value to which g is scaled
 * @param bandwidths chosen from the data if empty
 * @param grid whether to give density and drift on a grid too
 */
public record Question(
        Optional<PaperParameters> paper, double g0, Optional<Bandwidths> bandwidths, List<Point> points, boolean grid) {
    /** The graphon, the force and the diffusion, by the default method. */
    public static final Question COUPLING = new Question(Optional.empty(), 1, Optional.empty(), List.of(), false);

    public Question {
        if (!(g0 > 0) || !Double.isFinite(g0)) {
            throw new InputException("--g0 must be above zero.");
        }
    }

    /** Where to give the density and drift. */
    public record Point(double time, double label, List<Double> state) {}
}
