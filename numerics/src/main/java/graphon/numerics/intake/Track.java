package graphon.numerics.intake;

import graphon.numerics.Interval;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One particle's own past: its last state and the size of its steps. From these alone it says how much a step
 * should weigh and whether a reading is wild, so neither depends on other particles.
 */
final class Track {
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

    private static final int SCALARS = 7;

    final double place;

    /** The number of the cohort's observation that holds the last state, or -1. */
    long entry = -1;

    private final double[] last;
    private double time = Double.NaN;
    private double variance;
    private int steps = PRIOR_STEPS;
    private int still;
    private float trust = 1;
    private double @Nullable [] suspect;
    private double suspectTime;

    Track(double place, Layout layout) {
        this.place = place;
        last = new double[layout.dimension()];
        variance = layout.noise();
    }

    /** How many numbers a saved track has. */
    static int width(Layout layout) {
        return SCALARS + 2 * layout.dimension();
    }

    /** Its scalars, then its last state, then its suspect one or not a number. */
    void save(double[] into, int at) {
        System.arraycopy(
                new double[] {place, (double) entry, time, variance, steps, still, suspectTime}, 0, into, at, SCALARS);
        for (int axis = 0; axis < last.length; axis++) {
            into[at + SCALARS + axis] = last[axis];
            into[at + SCALARS + last.length + axis] = suspect == null ? Double.NaN : suspect[axis];
        }
    }

    static Track restored(double[] saved, int at, Layout layout) {
        Track track = new Track(saved[at], layout);
        track.entry = (long) saved[at + 1];
        track.time = saved[at + 2];
        track.variance = saved[at + 3];
        track.steps = (int) saved[at + 4];
        track.still = (int) saved[at + 5];
        track.suspectTime = saved[at + 6];
        System.arraycopy(saved, at + SCALARS, track.last, 0, layout.dimension());
        int suspect = at + SCALARS + layout.dimension();
        track.suspect = Double.isNaN(saved[suspect]) ? null : Arrays.copyOfRange(saved, suspect, at + width(layout));
        return track;
    }

    double weight(Layout layout) {
        if (still >= STUCK) {
            return 0;
        }
        return layout.noise() > 0 ? Math.min(MAX_WEIGHT, layout.noise() / variance) : 1;
    }

    /**
     * The factor by which the step just taken is weighed down for its own size. Real noise has heavy tails, and a few
     * huge steps would otherwise outweigh a season; for normal noise it is 1 in all but one step in ten thousand.
     */
    double trust() {
        return trust;
    }

    /** Judges the next reading and, unless it is wild, moves on to it. */
    Finding advance(double now, double[] states, int offset, Layout layout) {
        double elapsed = now - time;
        double square = squaredDistance(last, states, offset, layout);
        boolean first = Double.isNaN(time);
        Finding finding = first || now > time + layout.maxGap() ? Finding.RESTARTS : Finding.CONTINUES;
        if (first ? isFarOut(states, offset, layout) : isJump(square, elapsed, layout)) {
            if (!backsSuspect(now, states, offset, layout)) {
                return Finding.WILD;
            }
            finding = first ? Finding.RESTARTS : Finding.JUMPS;
        }
        if (finding == Finding.CONTINUES) {
            double plausible = HEAVY_MOVE
                    * HEAVY_MOVE
                    * Math.max(variance, layout.noise() / MAX_WEIGHT)
                    * Math.max(elapsed, layout.step());
            trust = square > plausible && plausible > 0 ? (float) (plausible / square) : 1;
            learn(square / elapsed);
        }
        suspect = null;
        time = now;
        for (int axis = 0; axis < last.length; axis++) {
            last[axis] = states[offset + axis];
        }
        return finding;
    }

    /**
     * A jump is real if the path goes on from where it landed. A logger's fault code stands still, so it never is. Wild
     * readings that keep changing mean that the noise has grown.
     */
    private boolean backsSuspect(double now, double[] states, int offset, Layout layout) {
        if (suspect != null) {
            double square = squaredDistance(suspect, states, offset, layout);
            if (square > 0 && !isJump(square, now - suspectTime, layout)) {
                return true;
            }
            variance = square > 0 ? 4 * Math.max(variance, layout.noise()) : variance;
        }
        suspect = Arrays.copyOfRange(states, offset, offset + last.length);
        suspectTime = now;
        return false;
    }

    private void learn(double rate) {
        still = rate == 0 ? Math.min(still + 1, STUCK) : 0;
        if (still < STUCK) {
            steps = Math.min(steps + 1, MEMORY);
            variance += (rate - variance) / steps;
        }
    }

    private boolean isJump(double square, double elapsed, Layout layout) {
        double usual = Math.max(variance, layout.noise()) * Math.max(elapsed, layout.step());
        return layout.noise() > 0 && square > WILD_MOVE * WILD_MOVE * usual;
    }

    private static boolean isFarOut(double[] states, int offset, Layout layout) {
        for (int axis = 0; axis < layout.dimension() && layout.noise() > 0; axis++) {
            Interval usual = layout.usual().get(axis);
            double scale = usual.length() + Math.sqrt(layout.noise() * layout.step());
            if (Math.abs(layout.wrap().move(states[offset + axis] - usual.middle())) > WILD_START * scale) {
                return true;
            }
        }
        return false;
    }

    private static double squaredDistance(double[] from, double[] states, int offset, Layout layout) {
        double square = 0;
        for (int axis = 0; axis < from.length; axis++) {
            double move = layout.wrap().move(states[offset + axis] - from[axis]);
            square += move * move;
        }
        return square / from.length;
    }
}
