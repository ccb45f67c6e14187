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
        StepSums sums = new StepSums(StepTotals.NONE, 0, 0);
        for (int next = 0; next < ranks.size(); ) {
            Rank first = ranks.get(next);
            Alike alike = new Alike();
            for (;
                    next < ranks.size()
                            && ranks.get(next).duration() == first.duration()
                            && ranks.get(next).priorDuration() == first.priorDuration();
                    next++) {
                alike.add(ranks.get(next), axis);
            }
            sums = first.duration() > 0 ? sums.plus(alike.scaled(first, layout)) : sums;
        }
        return sums;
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

    /** Raw sums over steps of one length, added one by one so that the rounding does not depend on where ranks end. */
    private static final class Alike {
        private int all;
        private int count;
        private double weights;
        private double moved;
        private double movedBefore;
        private double squares;
        private double unweighted;
        private double successive;

        void add(Rank rank, int axis) {
            Sheet sheet = rank.sheet();
            all += rank.size();
            // In locals, which stay in registers.
            int counted = count;
            double w = weights;
            double wy = moved;
            double wBefore = movedBefore;
            double wyy = squares;
            double yy = unweighted;
            double wyBefore = successive;
            for (int k = rank.from(); k < rank.to(); k++) {
                double weight = sheet.weight[k];
                if (weight > 0) {
                    double move = sheet.move[k * sheet.dimension + axis];
                    double before = weight * sheet.priorMove[k * sheet.dimension + axis];
                    counted++;
                    w += weight;
                    wy += weight * move;
                    wBefore += before;
                    wyy += weight * move * move;
                    yy += move * move;
                    wyBefore += before * move;
                }
            }
            count = counted;
            weights = w;
            moved = wy;
            movedBefore = wBefore;
            squares = wyy;
            unweighted = yy;
            successive = wyBefore;
        }

        StepSums scaled(Rank like, Layout layout) {
            double duration = like.duration() / layout.step();
            double perPrior = like.priorDuration() > 0 ? layout.step() / like.priorDuration() : 0;
            double perMove = 1 / layout.move();
            double perSquare = perMove * perMove;
            return new StepSums(
                    new StepTotals(
                            count,
                            all - count,
                            0,
                            weights,
                            weights * duration,
                            perPrior > 0 ? 0 : weights * duration,
                            squares * perSquare / duration,
                            successive * perSquare * perPrior,
                            weights * perPrior,
                            unweighted * perSquare / duration,
                            0,
                            0),
                    moved * perMove,
                    movedBefore * perMove * perPrior * duration);
        }
    }
}
