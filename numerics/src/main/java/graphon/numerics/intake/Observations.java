package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Readings with the steps that start and end at them, listed one by one. The columns are those of {@link Rank} and
 * {@link Sheet}, and are open to the folds, which only read them.
 */
public final class Observations {
    private static final float[] NO_STEPS = {};

    public final int dimension;
    public final int[] particle;
    public final double[] state;
    public final float[] place;
    public final float[] move;
    public final float[] duration;
    public final float[] weight;
    public final float[] priorMove;
    public final float[] priorDuration;

    /** Here and in {@code until}, entries that all have one value hold it once. */
    private final double[] time;

    private final double[] until;
    private final int size;

    record Saved(
            int size,
            int dimension,
            int[] particle,
            double[] time,
            double[] until,
            double[] state,
            float[] place,
            float[] move,
            float[] duration,
            float[] weight,
            float[] priorMove,
            float[] priorDuration) {}

    Observations(Saved saved) {
        size = saved.size;
        dimension = saved.dimension;
        particle = saved.particle;
        time = saved.time;
        until = saved.until;
        state = saved.state;
        place = saved.place;
        move = saved.move;
        duration = saved.duration;
        weight = saved.weight;
        priorMove = saved.priorMove;
        priorDuration = saved.priorDuration;
    }

    Saved save() {
        return new Saved(
                size, dimension, particle, time, until, state, place, move, duration, weight, priorMove, priorDuration);
    }

    /** A copy of some ranks. */
    public static Observations of(List<Rank> ranks, int dimension) {
        int size = 0;
        boolean together = true;
        for (Rank rank : ranks) {
            size += rank.size();
            together &= rank.time() == ranks.get(0).time()
                    && rank.until() == ranks.get(0).until();
        }
        int times = together ? Math.min(1, size) : size;
        Observations all = new Observations(new Saved(
                size,
                dimension,
                new int[size],
                new double[times],
                new double[times],
                new double[size * dimension],
                new float[size],
                new float[size * dimension],
                new float[size],
                new float[size],
                new float[size * dimension],
                new float[size]));
        int at = 0;
        for (Rank rank : ranks) {
            all.putSteps(rank, at);
            at = all.putStates(rank, at);
        }
        return all;
    }

    /** A copy of the states and places alone. */
    public static Observations statesOf(List<Rank> ranks, int dimension) {
        int size = Rank.total(ranks);
        Observations all = new Observations(new Saved(
                size,
                dimension,
                new int[0],
                new double[0],
                new double[0],
                new double[size * dimension],
                new float[size],
                NO_STEPS,
                NO_STEPS,
                NO_STEPS,
                NO_STEPS,
                NO_STEPS));
        int at = 0;
        for (Rank rank : ranks) {
            at = all.putStates(rank, at);
        }
        return all;
    }

    private int putStates(Rank rank, int at) {
        System.arraycopy(rank.sheet().state, rank.from() * dimension, state, at * dimension, rank.size() * dimension);
        System.arraycopy(rank.sheet().place, rank.from(), place, at, rank.size());
        return at + rank.size();
    }

    private void putSteps(Rank rank, int at) {
        Sheet sheet = rank.sheet();
        for (int k = at; k < at + rank.size(); k++) {
            particle[k] = rank.particle() + k - at;
            duration[k] = rank.duration();
            priorDuration[k] = rank.priorDuration();
        }
        Arrays.fill(time, Math.min(at, time.length), Math.min(at + rank.size(), time.length), rank.time());
        Arrays.fill(until, Math.min(at, time.length), Math.min(at + rank.size(), time.length), rank.until());
        System.arraycopy(sheet.weight, rank.from(), weight, at, rank.size());
        System.arraycopy(sheet.move, rank.from() * dimension, move, at * dimension, rank.size() * dimension);
        System.arraycopy(sheet.priorMove, rank.from() * dimension, priorMove, at * dimension, rank.size() * dimension);
    }

    /** The same, in the columns of the frame before where those are alike. If all keep step, that leaves half the size. */
    public Observations sharing(Observations before) {
        return new Observations(new Saved(
                size,
                dimension,
                Arrays.equals(particle, before.particle) ? before.particle : particle,
                time,
                until,
                state,
                shared(place, before.place),
                move,
                shared(duration, before.duration),
                weight,
                shared(priorMove, before.move),
                shared(priorDuration, before.duration)));
    }

    private static float[] shared(float[] column, float[] other) {
        return Arrays.equals(column, other) ? other : column;
    }

    public int size() {
        return size;
    }

    public double time(int at) {
        return time[Math.min(at, time.length - 1)];
    }

    private double until(int at) {
        return until[Math.min(at, until.length - 1)];
    }

    /** Whether the entry starts a step that counts in the fit. */
    public boolean startsStep(int at) {
        return duration[at] > 0 && weight[at] > 0;
    }

    /** The entries as ranks, in these same arrays. */
    public List<Rank> ranks() {
        return ranksFrom(0);
    }

    public List<Rank> ranksFrom(int entry) {
        List<Rank> ranks = new ArrayList<>(2);
        for (int from = entry, to = entry + 1; from < size; to++) {
            if (to == size || !keepsStep(to)) {
                ranks.add(rank(from, to));
                from = to;
            }
        }
        return ranks;
    }

    Rank rank(int from, int to) {
        Sheet sheet = new Sheet(dimension, state, place, move, weight, priorMove);
        return new Rank(sheet, from, to, particle[from], time(from), until(from), duration[from], priorDuration[from]);
    }

    private boolean keepsStep(int at) {
        return particle[at] == particle[at - 1] + 1
                && duration[at] == duration[at - 1]
                && priorDuration[at] == priorDuration[at - 1]
                && time(at) == time(at - 1)
                && until(at) == until(at - 1);
    }
}
