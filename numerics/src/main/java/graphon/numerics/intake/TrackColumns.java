package graphon.numerics.intake;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * What {@link Tracks} knows of each member, in columns, so that its loops can be vectorised. A member that has not been met
 * has no place, time or state.
 */
final class TrackColumns {
    /** Where a member's values are saved. Its last state follows them, and then the move that led there. */
    private static final int TIME = 0;

    private static final int VARIANCE = 1;
    private static final int STEPS = 2;
    private static final int STILL = 3;
    private static final int PLACE = 4;
    private static final int DURATION = 5;
    private static final int SCALARS = 6;

    private final int dimension;

    int members;
    private int met;
    /** Of the last reading that was believed. It has no duration unless it is open. */
    final Beats beats = new Beats();
    /** The mean squared move for each unit of time, and the number of steps that it stands for. */
    double[] variance = {};

    float[] steps = {};
    /** How many of the latest steps made no move. */
    byte[] still = {};

    double[] place = {};

    /** By member and axis: the last state, and the move that led there. */
    double[] last = {};

    float[] lastMove = {};

    TrackColumns(int dimension, double[] saved) {
        this.dimension = dimension;
        makeRoom(saved.length / (SCALARS + 2 * dimension));
        for (int member = 0, at = 0; member < members; member++, at += SCALARS + 2 * dimension) {
            beats.set(member, 1, saved[at + TIME], (float) saved[at + DURATION]);
            variance[member] = saved[at + VARIANCE];
            steps[member] = (float) saved[at + STEPS];
            still[member] = (byte) saved[at + STILL];
            place[member] = saved[at + PLACE];
            met += Double.isNaN(place[member]) ? 0 : 1;
            for (int axis = 0; axis < dimension; axis++) {
                last[member * dimension + axis] = saved[at + SCALARS + axis];
                lastMove[member * dimension + axis] = (float) saved[at + SCALARS + dimension + axis];
            }
        }
    }

    double[] save() {
        double[] saved = new double[members * (SCALARS + 2 * dimension)];
        for (int member = 0, at = 0; member < members; member++, at += SCALARS + 2 * dimension) {
            saved[at + TIME] = beats.time(member);
            saved[at + VARIANCE] = variance[member];
            saved[at + STEPS] = steps[member];
            saved[at + STILL] = still[member];
            saved[at + PLACE] = place[member];
            saved[at + DURATION] = beats.duration(member);
            for (int axis = 0; axis < dimension; axis++) {
                saved[at + SCALARS + axis] = last[member * dimension + axis];
                saved[at + SCALARS + dimension + axis] = lastMove[member * dimension + axis];
            }
        }
        return saved;
    }

    /** Gives each of some consecutive members that has no place the one that it is told, and a first belief of its variance. */
    void meet(int first, int count, IntToDoubleFunction places, double usualVariance, int worthSteps) {
        makeRoom(first + count);
        for (int member = first; member < first + count && met < members; member++) {
            if (Double.isNaN(place[member])) {
                place[member] = places.applyAsDouble(member);
                variance[member] = usualVariance;
                steps[member] = worthSteps;
                met++;
            }
        }
    }

    private void makeRoom(int needed) {
        if (needed <= members) {
            return;
        }
        members = needed;
        if (needed > place.length) {
            place = Vacancies.withRoom(place, needed);
            variance = Arrays.copyOf(variance, place.length);
            steps = Arrays.copyOf(steps, place.length);
            still = Arrays.copyOf(still, place.length);
            last = Vacancies.withRoom(last, place.length * dimension);
            lastMove = Arrays.copyOf(lastMove, last.length);
        }
    }
}
