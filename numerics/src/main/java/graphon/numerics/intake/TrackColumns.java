package graphon.numerics.intake;

import java.nio.DoubleBuffer;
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
        DoubleBuffer in = DoubleBuffer.wrap(saved);
        for (int member = 0; member < members; member++) {
            double time = in.get();
            variance[member] = in.get();
            steps[member] = (float) in.get();
            still[member] = (byte) in.get();
            place[member] = in.get();
            beats.set(member, 1, time, (float) in.get());
            in.get(last, member * dimension, dimension);
            for (int axis = 0; axis < dimension; axis++) {
                lastMove[member * dimension + axis] = (float) in.get();
            }
        }
    }

    /** For each member: its time, variance, steps, stillness, place and duration, its last state, and the move that led there. */
    double[] save() {
        DoubleBuffer out = DoubleBuffer.allocate(members * (SCALARS + 2 * dimension));
        for (int member = 0; member < members; member++) {
            out.put(beats.time(member)).put(variance[member]).put(steps[member]).put(still[member]);
            out.put(place[member]).put(beats.duration(member)).put(last, member * dimension, dimension);
            for (int axis = 0; axis < dimension; axis++) {
                out.put(lastMove[member * dimension + axis]);
            }
        }
        return out.array();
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
