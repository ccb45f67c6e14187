package graphon.numerics.fold;

import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;

/**
 * Scalar sums over steps, one term for each axis of each step. Rates y and durations Δt are in the layout's units, and
 * w is the step's weight.
 *
 * @param count the number of terms
 * @param exposure Σ w Δt
 * @param unpreceded Σ w Δt over the steps that begin a path
 * @param squares Σ w Δt y²
 * @param successive Σ w Δt y y', where y' is the rate of the step before
 * @param successiveScale Σ w / Δt', the factor with which a reading error's variance shows in {@code successive}
 * @param unweightedSquares Σ Δt y²
 * @param sharedFrames the number of frames and axes in the between-frame sums
 */
public record StepTotals(
        double count,
        double exposure,
        double unpreceded,
        double squares,
        double successive,
        double successiveScale,
        double unweightedSquares,
        double sharedFrames) {

    public static final StepTotals NONE = new StepTotals(0, 0, 0, 0, 0, 0, 0, 0);

    /** A frame's mean says little about what is common to all, unless it has this many steps. */
    private static final int SHARED_FROM = 4;

    static StepTotals of(Observations steps, Layout layout) {
        int dimension = steps.dimension;
        int count = 0;
        double exposure = 0;
        double unpreceded = 0;
        double squares = 0;
        double successive = 0;
        double successiveScale = 0;
        double unweighted = 0;
        for (int at = 0; at < steps.size(); at++) {
            if (!steps.startsStep(at)) {
                continue;
            }
            double weight = steps.weight[at];
            double square = 0;
            double product = 0;
            for (int k = at * dimension; k < (at + 1) * dimension; k++) {
                square += steps.move[k] * (double) steps.move[k];
                product += steps.move[k] * (double) steps.priorMove[k];
            }
            square /= steps.duration[at];
            count++;
            exposure += weight * steps.duration[at];
            squares += weight * square;
            unweighted += square;
            if (steps.priorDuration[at] > 0) {
                double scale = weight / steps.priorDuration[at];
                successive += scale * product;
                successiveScale += scale;
            } else {
                unpreceded += weight * steps.duration[at];
            }
        }
        double perTime = dimension / layout.step();
        double perNoise = layout.step() / (layout.move() * layout.move());
        return new StepTotals(
                (double) count * dimension,
                exposure * perTime,
                unpreceded * perTime,
                squares * perNoise,
                successive * perNoise,
                successiveScale * layout.step() * dimension,
                unweighted * perNoise,
                count >= SHARED_FROM ? dimension : 0);
    }

    public StepTotals plus(StepTotals other) {
        return new StepTotals(
                count + other.count,
                exposure + other.exposure,
                unpreceded + other.unpreceded,
                squares + other.squares,
                successive + other.successive,
                successiveScale + other.successiveScale,
                unweightedSquares + other.unweightedSquares,
                sharedFrames + other.sharedFrames);
    }
}
