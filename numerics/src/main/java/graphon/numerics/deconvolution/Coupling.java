package graphon.numerics.deconvolution;

import graphon.numerics.Curve;

/**
 * The graphon and the pair force, in the user's units.
 *
 * @param graphon scaled to 1 at one lag, unless the force was given
 * @param scaledAtPeak the weight at the smallest lag was not clearly above zero, so the peak was used
 * @param usualGap a difference of states that coupled particles often have: one at which F is well known
 * @param vagueness the band's half-width over the graphon, in L² over pairs of particles
 * @param range the width of a box as high as g where it was scaled, with the same area: ∫ g d(lag) / g(that lag)
 * @param strength the rate at which the others pull a displaced particle back: -F'(0) times the mean weight
 */
public record Coupling(
        Graphon.ByLag graphon,
        Curve force,
        boolean scaledAtPeak,
        double usualGap,
        double vagueness,
        Figure range,
        Figure strength) {
    /** A number with the half-width of its 95% interval. */
    public record Figure(double value, double halfWidth) {}
}
