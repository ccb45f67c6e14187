package graphon.numerics.frames;

import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
import java.util.List;

/**
 * The {@link StepTotals} of some of a frame's steps along one axis, in a form that adds.
 *
 * @param own without the terms that need the whole frame
 * @param moved Σ w Δt y
 * @param movedBefore Σ w Δt y'
 */
public record StepSums(StepTotals own, double moved, double movedBefore) {
    /** A frame's mean says little about what is common to all, unless it has this many steps. */
    private static final int SHARED_FROM = 4;

    static StepSums of(List<Rank> ranks, Layout layout, int axis) {
        Running sums = new Running();
        for (Rank rank : ranks) {
            if (rank.duration() > 0) {
                sums.add(rank, layout, axis);
            }
        }
        return sums.result();
    }

    StepSums plus(StepSums other) {
        return new StepSums(own.plus(other.own), moved + other.moved, movedBefore + other.movedBefore);
    }

    /** If these are all the frame's steps, and so many particles were present. */
    StepTotals totals(int company) {
        boolean shared = own.count() >= SHARED_FROM;
        double lagged = shared ? moved * (moved - movedBefore) / own.exposure() : 0;
        return own.plus(new StepTotals(0, 0, own.count() * company, 0, 0, 0, 0, 0, 0, 0, shared ? 1 : 0, lagged));
    }

    /** It adds step by step, so that the rounding does not depend on where ranks end. */
    private static final class Running {
        private int count;
        private int silenced;
        private double weights;
        private double exposure;
        private double unpreceded;
        private double squares;
        private double successive;
        private double successiveScale;
        private double unweighted;
        private double moved;
        private double movedBefore;

        void add(Rank rank, Layout layout, int axis) {
            Sheet sheet = rank.sheet();
            double duration = rank.duration() / layout.step();
            double perDuration = 1 / duration;
            double perPrior = rank.priorDuration() > 0 ? layout.step() / rank.priorDuration() : 0;
            double beginning = rank.priorDuration() > 0 ? 0 : duration;
            double perMove = 1 / layout.move();
            for (int k = rank.from(); k < rank.to(); k++) {
                double weight = sheet.weight[k];
                if (weight > 0) {
                    double move = sheet.move[k * sheet.dimension + axis] * perMove;
                    double square = move * move * perDuration;
                    double before = weight * perPrior * sheet.priorMove[k * sheet.dimension + axis] * perMove;
                    count++;
                    weights += weight;
                    exposure += weight * duration;
                    unpreceded += weight * beginning;
                    moved += weight * move;
                    squares += weight * square;
                    unweighted += square;
                    successive += before * move;
                    movedBefore += before * duration;
                    successiveScale += weight * perPrior;
                } else {
                    silenced++;
                }
            }
        }

        StepSums result() {
            return new StepSums(
                    new StepTotals(
                            count,
                            silenced,
                            0,
                            weights,
                            exposure,
                            unpreceded,
                            squares,
                            successive,
                            successiveScale,
                            unweighted,
                            0,
                            0),
                    moved,
                    movedBefore);
        }
    }
}
