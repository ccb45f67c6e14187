package graphon.numerics.intake;

import graphon.numerics.Interval;
import java.util.Arrays;

/**
 * Each particle's own past: its last state and the size of its steps. From these alone it says how much a step should
 * weigh and whether a reading is wild, so neither depends on other particles. All lie in one array, which is also how
 * they are saved: a particle's scalars, its last state, then its suspect one. Not a number stands for none.
 */
final class Tracks {
    enum Finding {
        /** The reading continues the path. */
        CONTINUES,
        /** The reading is believed, but no step leads to it. */
        RESTARTS,
        /** As above, after a jump. */
        JUMPS,
        WILD
    }

    /** A move of more standard deviations than this is wild. */
    private static final double WILD_MOVE = 15;

    private static final double HEAVY_MOVE = 4;

    /** A first state this many usual ranges from the others needs a second reading to back it. */
    private static final double WILD_START = 20;

    /** How many steps' worth of belief the system's usual noise starts with. */
    private static final int PRIOR_STEPS = 24;

    private static final int MEMORY = 400;
    private static final double MAX_WEIGHT = 16;

    /** After this many identical readings a sensor counts as stuck until it moves. */
    private static final int STUCK = 12;

    private static final int PLACE = 0;
    private static final int ENTRY = 1;
    private static final int TIME = 2;
    private static final int VARIANCE = 3;
    private static final int STEPS = 4;
    private static final int STILL = 5;
    private static final int SUSPECT_TIME = 6;
    private static final int LAST = 7;

    private final Layout layout;
    private final Wrap wrap;
    private final int dimension;
    private final int suspect;
    private final int width;
    private final double noise;
    private final double step;
    private final double maxGap;
    private double[] all;
    private int used;
    private int met;
    private float trust = 1;

    Tracks(Layout layout, double[] saved) {
        this.layout = layout;
        wrap = layout.wrap();
        dimension = layout.dimension();
        suspect = LAST + dimension;
        width = suspect + dimension;
        noise = layout.noise();
        step = layout.step();
        maxGap = layout.maxGap();
        all = saved.clone();
        used = saved.length;
        for (int at = 0; at < used; at += width) {
            met += Double.isNaN(all[at + PLACE]) ? 0 : 1;
        }
    }

    double[] save() {
        return Arrays.copyOf(all, used);
    }

    /** Gives a track to each of some consecutive members that has none. Their labels are {@code labels[from ...]}. */
    void meet(int first, int count, double[] labels, int from) {
        int needed = (first + count) * width;
        if (needed > used) {
            all = needed > all.length ? Arrays.copyOf(all, Math.max(needed, all.length / 2 * 3)) : all;
            Arrays.fill(all, used, needed, Double.NaN);
            used = needed;
        }
        for (int k = 0; k < count && met * width < used; k++) {
            int at = (first + k) * width;
            if (Double.isNaN(all[at + PLACE])) {
                all[at + PLACE] = layout.labels().place(labels[from + k]);
                all[at + ENTRY] = -1;
                all[at + VARIANCE] = noise;
                all[at + STEPS] = PRIOR_STEPS;
                all[at + STILL] = 0;
                met++;
            }
        }
    }

    double place(int member) {
        return all[member * width + PLACE];
    }

    /** Notes which of the cohort's observations holds the last state, and returns the one that did, or -1. */
    long replaceEntry(int member, long entry) {
        long earlier = (long) all[member * width + ENTRY];
        all[member * width + ENTRY] = (double) entry;
        return earlier;
    }

    double weight(int member) {
        int at = member * width;
        if (all[at + STILL] >= STUCK) {
            return 0;
        }
        double weight = noise > 0 ? noise / all[at + VARIANCE] : 1;
        return weight < MAX_WEIGHT ? weight : MAX_WEIGHT;
    }

    /**
     * The factor by which the step just taken is weighed down for its own size. Real noise has heavy tails, and a few
     * huge steps would otherwise outweigh a season; for normal noise it is 1 in all but one step in ten thousand.
     */
    float trust() {
        return trust;
    }

    /** Judges a member's next reading and, unless it is wild, moves on to it. */
    Finding advance(int member, double now, double[] states, int offset) {
        int at = member * width;
        double time = all[at + TIME];
        double elapsed = now - time;
        double square = squaredDistance(at + LAST, states, offset);
        trust = 1;
        boolean usual = now <= time + maxGap
                && square <= HEAVY_MOVE * HEAVY_MOVE * all[at + VARIANCE] * (elapsed > step ? elapsed : step);
        Finding finding = usual ? Finding.CONTINUES : judge(at, now, square, states, offset);
        if (finding == Finding.WILD) {
            return finding;
        }
        if (finding == Finding.CONTINUES) {
            learn(at, square / elapsed);
        }
        all[at + TIME] = now;
        all[at + suspect] = Double.NaN;
        all[at + LAST] = states[offset];
        for (int axis = 1; axis < dimension; axis++) {
            all[at + LAST + axis] = states[offset + axis];
        }
        return finding;
    }

    private Finding judge(int at, double now, double square, double[] states, int offset) {
        double time = all[at + TIME];
        boolean first = Double.isNaN(time);
        if (first ? isFarOut(states, offset) : isJump(at, square, now - time)) {
            return !backsSuspect(at, now, states, offset) ? Finding.WILD : first ? Finding.RESTARTS : Finding.JUMPS;
        }
        if (first || now > time + maxGap) {
            return Finding.RESTARTS;
        }
        double plausible =
                HEAVY_MOVE * HEAVY_MOVE * Math.max(all[at + VARIANCE], noise / MAX_WEIGHT) * Math.max(now - time, step);
        trust = square > plausible && plausible > 0 ? (float) (plausible / square) : 1;
        return Finding.CONTINUES;
    }

    /**
     * A jump is real if the path goes on from where it landed. A logger's fault code stands still, so it never is. Wild
     * readings that keep changing mean that the noise has grown.
     */
    private boolean backsSuspect(int at, double now, double[] states, int offset) {
        double square = squaredDistance(at + suspect, states, offset);
        if (square > 0) {
            if (!isJump(at, square, now - all[at + SUSPECT_TIME])) {
                return true;
            }
            all[at + VARIANCE] = 4 * Math.max(all[at + VARIANCE], noise);
        }
        System.arraycopy(states, offset, all, at + suspect, dimension);
        all[at + SUSPECT_TIME] = now;
        return false;
    }

    private void learn(int at, double rate) {
        double still = rate == 0 ? Math.min(all[at + STILL] + 1, STUCK) : 0;
        all[at + STILL] = still;
        if (still < STUCK) {
            double steps = all[at + STEPS] < MEMORY ? all[at + STEPS] + 1 : MEMORY;
            all[at + STEPS] = steps;
            all[at + VARIANCE] += (rate - all[at + VARIANCE]) / steps;
        }
    }

    private boolean isJump(int at, double square, double elapsed) {
        double usual = Math.max(all[at + VARIANCE], noise) * Math.max(elapsed, step);
        return noise > 0 && square > WILD_MOVE * WILD_MOVE * usual;
    }

    private boolean isFarOut(double[] states, int offset) {
        for (int axis = 0; axis < dimension && noise > 0; axis++) {
            Interval usual = layout.usual().get(axis);
            double scale = usual.length() + Math.sqrt(noise * step);
            if (Math.abs(wrap.move(states[offset + axis] - usual.middle())) > WILD_START * scale) {
                return true;
            }
        }
        return false;
    }

    /** Along one axis, on average. */
    private double squaredDistance(int from, double[] states, int offset) {
        double move = wrap.move(states[offset] - all[from]);
        double square = move * move;
        for (int axis = 1; axis < dimension; axis++) {
            move = wrap.move(states[offset + axis] - all[from + axis]);
            square += move * move;
        }
        return dimension == 1 ? square : square / dimension;
    }
}
