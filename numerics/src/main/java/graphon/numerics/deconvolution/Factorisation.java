package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * Fits θ = (g ⊗ f, free term) to a likelihood by alternating between (f, v, a), whose smoothness is learned, and a
 * Gauss–Newton step in g with the rest integrated out. Only the product of g and F is seen, so g's scale is pinned
 * along the direction that the data know best; pinning g(0) would let g collapse to a spike. Cost: a few dozen small
 * solves, whatever the amount of data.
 */
final class Factorisation {
    private static final int MOST_SWEEPS = 24;
    private static final int FEWEST_SWEEPS = 5;

    /** A fit has settled when a sweep moves g by less than this many standard errors, squared. */
    private static final double SETTLED = 0.01;

    private final Design design;
    private final List<Profile.Prior> priors;
    private final Smoothness smoothness;
    private SimpleMatrix g;
    private SimpleMatrix theta;

    Factorisation(Design design, Likelihood likelihood) {
        this.design = design;
        priors = design.profile().priors();
        theta = new SimpleMatrix(design.unknowns(), 1);
        double variance = likelihood.variance(theta);
        g = Start.best(design, likelihood);
        smoothness = new Smoothness(
                design, Matrices.sandwich(design.byRest(g), likelihood.gram()).divide(variance));
    }

    /** Fits, starting from where the last fit ended. The noise is taken to be {@code dispersion} times as large. */
    Fit fit(Likelihood likelihood, double dispersion) {
        List<Profile.Prior> tried = priors;
        Damping damping = new Damping();
        for (int sweep = 1; ; sweep++) {
            Sweep step = new Sweep(likelihood, dispersion * likelihood.variance(theta));

            ProfilePosterior posterior = new ProfilePosterior(tried, step.information, step.pull, step.pin);
            SimpleMatrix change = posterior.mean().minus(g);
            boolean settled = sweep >= FEWEST_SWEEPS && Matrices.quadratic(step.information, change) < SETTLED;
            boolean triedAll = tried.size() == priors.size();
            if (sweep == MOST_SWEEPS || (settled && triedAll)) {
                return step.result(posterior, change);
            }
            theta = step.theta;
            smoothness.update(step.rest, step.restCovariance);
            g = g.plus(damping.next(change, step.information), change);
            tried = settled || sweep == 2 || sweep % 12 == 11 ? priors : posterior.plausible();
        }
    }

    /** The θ of a fit with no interaction, as smooth as the last fit's free term. */
    SimpleMatrix freeTermAlone(Likelihood likelihood, double dispersion) {
        int forces = design.forceCount();
        SimpleMatrix jacobian = design.byRest(g).cols(forces, design.rest());
        SimpleMatrix prior = smoothness.precision().extractMatrix(forces, design.rest(), forces, design.rest());
        SimpleMatrix precision =
                Matrices.sandwich(jacobian, likelihood.gram()).plus(dispersion * likelihood.variance(theta), prior);
        return jacobian.mult(Matrices.solve(precision, Matrices.transposedTimes(jacobian, likelihood.moment(theta))));
    }

    /** The best (f, v, a) for the present g, and the likelihood of g that is left when they are integrated out. */
    private final class Sweep {
        final double variance;
        final SimpleMatrix byRest;
        final SimpleMatrix byProfile;
        final SimpleMatrix restCovariance;
        final SimpleMatrix rest;
        final SimpleMatrix theta;

        /** How far the rest moves back for each move of g. */
        final SimpleMatrix following;

        final SimpleMatrix information;
        final SimpleMatrix pull;
        final SimpleMatrix pin;

        Sweep(Likelihood likelihood, double variance) {
            this.variance = variance;
            SimpleMatrix gram = likelihood.gram();
            SimpleMatrix moment = likelihood.moment(Factorisation.this.theta).divide(variance);
            byRest = design.byRest(g);
            SimpleMatrix precision =
                    Matrices.sandwich(byRest, gram).divide(variance).plus(smoothness.precision());
            restCovariance = Matrices.inverse(precision);
            rest = restCovariance.mult(Matrices.transposedTimes(byRest, moment));
            theta = byRest.mult(rest);

            byProfile = design.byProfile(rest);
            SimpleMatrix gramByProfile =
                    Matrices.transposedTimes(byProfile, gram).transpose().divide(variance);
            SimpleMatrix direct = Matrices.transposedTimes(byProfile, gramByProfile);
            SimpleMatrix cross = Matrices.transposedTimes(byRest, gramByProfile);
            SimpleMatrix target = moment.plus(gramByProfile.mult(g));
            following = Matrices.transposedTimes(restCovariance, cross);
            information = Matrices.withoutNegatives(direct.minus(Matrices.transposedTimes(cross, following)));
            pull = Matrices.transposedTimes(byProfile, target)
                    .minus(Matrices.transposedTimes(following, Matrices.transposedTimes(byRest, target)));

            int forces = design.forceCount();
            SimpleMatrix freeCross = cross.rows(forces, design.rest());
            SimpleMatrix freeFollowing = Matrices.solve(
                    precision.extractMatrix(forces, design.rest(), forces, design.rest()), freeCross.mult(g));
            SimpleMatrix known = direct.mult(g).minus(Matrices.transposedTimes(freeCross, freeFollowing));
            pin = known.dot(g) > 0 ? known.divide(known.dot(g)) : g.divide(g.dot(g));
        }

        /** A fit that has not settled is unsure of g by the change that it had yet to make. */
        Fit result(ProfilePosterior posterior, SimpleMatrix change) {
            int forces = design.forceCount();
            SimpleMatrix spread = posterior.covariance();
            SimpleMatrix carried = SimpleMatrix.identity(design.lags())
                    .concatRows(following.rows(0, forces).negative());
            SimpleMatrix covariance = Matrices.sandwich(
                            carried.transpose(), spread.plus(change.mult(change.transpose())))
                    .plus(Matrices.embedded(
                            restCovariance.extractMatrix(0, forces, 0, forces), design.lags(), carried.getNumRows()));
            SimpleMatrix ofRest = byRest.transpose();
            SimpleMatrix onPull =
                    byProfile.minus(Matrices.transposedTimes(ofRest, following)).transpose();
            SimpleMatrix onForce = Matrices.transposedTimes(ofRest, restCovariance.cols(0, forces))
                    .transpose();
            SimpleMatrix influence = Matrices.transposedTimes(
                            carried.mult(spread).transpose(), onPull)
                    .plus(new SimpleMatrix(design.lags(), design.unknowns()).concatRows(onForce));
            return new Fit(
                    g, rest.rows(0, forces), theta, covariance, influence.divide(variance), information, variance);
        }
    }
}
