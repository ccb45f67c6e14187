package graphon.numerics.frames;

/**
 * Scalar sums over steps, one term for each axis of each step. Rates y and durations Δt are in the layout's units, w is
 * the step's weight, and a prime marks the particle's step before.
 *
 * @param count the number of terms
 * @param silenced the number of terms left out for a weight of zero
 * @param company the summed number of particles present at each
 * @param weights Σ w
 * @param exposure Σ w Δt
 * @param unpreceded Σ w Δt over the steps that begin a path
 * @param squares Σ w Δt y²
 * @param successive Σ w Δt y y'
 * @param successiveScale Σ w / Δt', the factor with which a reading error's variance shows in {@code successive}
 * @param unweightedSquares Σ Δt y²
 * @param sharedFrames the number of frames and axes in the between-frame sums
 * @param sharedLagged the frames' means' part of {@code squares - successive}
 */
public record StepTotals(
        double count,
        double silenced,
        double company,
        double weights,
        double exposure,
        double unpreceded,
        double squares,
        double successive,
        double successiveScale,
        double unweightedSquares,
        double sharedFrames,
        double sharedLagged) {

    public static final StepTotals NONE = new StepTotals(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    public StepTotals plus(StepTotals other) {
        return new StepTotals(
                count + other.count,
                silenced + other.silenced,
                company + other.company,
                weights + other.weights,
                exposure + other.exposure,
                unpreceded + other.unpreceded,
                squares + other.squares,
                successive + other.successive,
                successiveScale + other.successiveScale,
                unweightedSquares + other.unweightedSquares,
                sharedFrames + other.sharedFrames,
                sharedLagged + other.sharedLagged);
    }
}
