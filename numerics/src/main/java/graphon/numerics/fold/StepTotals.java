package graphon.numerics.fold;

import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import java.util.List;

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

    /** A frame's mean says little about what is common to all, unless it has this many steps. */
    private static final int SHARED_FROM = 4;

    static StepTotals of(Frame frame, Layout layout, int axis) {
        Observations steps = frame.readings();
        double perStep = 1 / layout.step();
        double perMove = 1 / layout.move();
        int count = 0;
        int silenced = 0;
        double weights = 0;
        double exposure = 0;
        double unpreceded = 0;
        double squares = 0;
        double successive = 0;
        double successiveScale = 0;
        double unweighted = 0;
        double moved = 0;
        double movedBefore = 0;
        for (int at = 0; at < steps.size(); at++) {
            if (!steps.startsStep(at)) {
                silenced += steps.duration[at] > 0 ? 1 : 0;
                continue;
            }
            double weight = steps.weight[at];
            double duration = steps.duration[at] * perStep;
            double move = steps.move[at * steps.dimension + axis] * perMove;
            double square = move * move / duration;
            count++;
            weights += weight;
            exposure += weight * duration;
            moved += weight * move;
            squares += weight * square;
            unweighted += square;
            if (steps.priorDuration[at] > 0) {
                double scale = weight / (steps.priorDuration[at] * perStep);
                double before = scale * steps.priorMove[at * steps.dimension + axis] * perMove;
                successive += before * move;
                movedBefore += before * duration;
                successiveScale += scale;
            } else {
                unpreceded += weight * duration;
            }
        }
        boolean shared = count >= SHARED_FROM;
        return new StepTotals(
                count,
                silenced,
                (double) count * frame.present().size(),
                weights,
                exposure,
                unpreceded,
                squares,
                successive,
                successiveScale,
                unweighted,
                shared ? 1 : 0,
                shared ? moved * (moved - movedBefore) / exposure : 0);
    }

    public static StepTotals of(List<Epoch> epochs) {
        return epochs.stream().map(Epoch::totals).reduce(NONE, StepTotals::plus);
    }

    StepTotals plus(StepTotals other) {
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
