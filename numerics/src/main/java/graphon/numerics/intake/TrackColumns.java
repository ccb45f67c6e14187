package graphon.numerics.intake;

import java.util.Arrays;

/**
 * What {@link Tracks} knows of each member, in columns, so that its loops can be vectorised. A member that has not been met
 * has no place, time or state.
 */
final class TrackColumns {
    private static final int SCALARS = 6;

    private final int dimension;

    int members;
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
            beats.set(member, 1, saved[at], (float) saved[at + 5]);
            variance[member] = saved[at + 1];
            steps[member] = (float) saved[at + 2];
            still[member] = (byte) saved[at + 3];
            place[member] = saved[at + 4];
            for (int axis = 0; axis < dimension; axis++) {
                last[member * dimension + axis] = saved[at + SCALARS + axis];
                lastMove[member * dimension + axis] = (float) saved[at + SCALARS + dimension + axis];
            }
        }
    }

    /** For each member: its time, variance, steps, stillness, place and duration, its last state, and the move that led there. */
    double[] save() {
        double[] saved = new double[members * (SCALARS + 2 * dimension)];
        for (int member = 0, at = 0; member < members; member++, at += SCALARS + 2 * dimension) {
            saved[at] = beats.time(member);
            saved[at + 1] = variance[member];
            saved[at + 2] = steps[member];
            saved[at + 3] = still[member];
            saved[at + 4] = place[member];
            saved[at + 5] = beats.duration(member);
            for (int axis = 0; axis < dimension; axis++) {
                saved[at + SCALARS + axis] = last[member * dimension + axis];
                saved[at + SCALARS + dimension + axis] = lastMove[member * dimension + axis];
            }
        }
        return saved;
    }

    /** For at least so many members. */
    void makeRoom(int needed) {
        if (needed <= members) {
            return;
        }
        members = needed;
        if (needed > place.length) {
            place = withRoom(place, needed);
            variance = Arrays.copyOf(variance, place.length);
            steps = Arrays.copyOf(steps, place.length);
            still = Arrays.copyOf(still, place.length);
            last = withRoom(last, place.length * dimension);
            lastMove = Arrays.copyOf(lastMove, last.length);
        }
    }

    /** Not a number fills what is added. */
    static double[] withRoom(double[] old, int needed) {
        if (needed <= old.length) {
            return old;
        }
        double[] longer = Arrays.copyOf(old, Math.max(needed, old.length / 2 * 3));
        Arrays.fill(longer, old.length, longer.length, Double.NaN);
        return longer;
    }
}
