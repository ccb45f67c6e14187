package graphon.numerics.intake;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Each particle's own past: its last reading and the size of its steps. From these alone it says how much a step should
 * weigh and whether a reading is wild, so neither depends on other particles. The last reading is open until its step is
 * known, or it is too old to have one.
 */
final class Tracks {
    /** A move of more standard deviations than this is weighed down. */
    private static final double HEAVY_MOVE = 4;

    /** How many steps' worth of belief the system's usual noise starts with. */
    private static final int PRIOR_STEPS = 24;

    private static final int MEMORY = 400;
    private static final double MAX_WEIGHT = 16;

    /** After this many identical readings a sensor counts as stuck until it moves. */
    private static final int STUCK = 12;

    private static final int TIME = 0;
    private static final int VARIANCE = 1;
    private static final int STEPS = 2;
    private static final int STILL = 3;
    private static final int PLACE = 4;
    /** Not a number unless the last reading is open. */
    private static final int PRIOR_DURATION = 5;

    private static final int LAST = 6;

    /** Where the state has one dimension. */
    private static final int WIDTH_ON_LINE = LAST + 2;

    private final Layout layout;
    private final Wrap wrap;
    private final int dimension;
    private final int width;
    private final double noise;
    private final Suspects suspects;
    private double[] all;
    private int used;
    private int met;

    /**
     * Not a number stands for none.
     *
     * @param tracks for each member: the scalars above, its last state, and the move that led there
     * @param suspects see {@link Suspects#save}
     */
    record Saved(double[] tracks, double[] suspects) {
        static final Saved NONE = new Saved(new double[0], new double[0]);
    }

    Tracks(Layout layout, Saved saved) {
        this.layout = layout;
        wrap = layout.wrap();
        dimension = layout.dimension();
        width = LAST + 2 * dimension;
        noise = layout.noise();
        all = saved.tracks.clone();
        suspects = new Suspects(layout, saved.suspects);
        used = all.length;
        for (int at = 0; at < used; at += width) {
            met += Double.isNaN(all[at + PLACE]) ? 0 : 1;
        }
    }

    Saved save() {
        return new Saved(Arrays.copyOf(all, used), suspects.save());
    }

    /** Gives a track to each of some consecutive members that has none. Their labels are {@code labels[from ...]}. */
    void meet(int first, int count, double[] labels, int from) {
        int needed = (first + count) * width;
        if (needed > used) {
            all = withRoom(all, needed);
            used = needed;
        }
        for (int k = 0; k < count && met * width < used; k++) {
            int at = (first + k) * width;
            if (Double.isNaN(all[at + PLACE])) {
                all[at + PLACE] = layout.labels().place(labels[from + k]);
                all[at + VARIANCE] = noise;
                all[at + STEPS] = PRIOR_STEPS;
                all[at + STILL] = 0;
                met++;
            }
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

    double place(int member) {
        return all[member * width + PLACE];
    }

    /** The time of a member's open reading, or not a number. */
    double openTime(int member) {
        return Double.isNaN(all[member * width + PRIOR_DURATION]) ? Double.NaN : all[member * width + TIME];
    }

    /** The members with an open reading, the oldest first. */
    int[] openByTime() {
        int[] open = IntStream.range(0, used / width)
                .filter(member -> !Double.isNaN(openTime(member)))
                .toArray();
        IntArrays.mergeSort(open, (a, b) -> Double.compare(openTime(a), openTime(b)));
        return open;
    }

    /** How many of some consecutive members come before the first with an open reading at a time. */
    int beforeOpen(double time, int first, int count) {
        int before = 0;
        while (before < count && !(all[(first + before) * width + TIME] == time && openTime(first + before) == time)) {
            before++;
        }
        return before;
    }

    /** Finishes, with no step, the open readings that some consecutive members have at a time. */
    void end(double time, int first, int count, RankWriter finished) {
        for (int member = first; member < first + count; ) {
            member += openTime(member) == time
                    ? finish(member, first + count - member, time + layout.maxGap(), finished)
                    : 1;
        }
    }

    /**
     * Moves consecutive members on to their states {@code states[offset ...]}, but for the wild ones. Returns how many of
     * the first are sure to have left the first one's open time.
     */
    int follow(double now, int first, int count, double[] states, int offset, RankWriter finished, Counts.Tally tally) {
        int usual = followUsual(now, first, count, states, offset, finished);
        for (int done = usual; done < count; ) {
            followAny(now, first + done, states, offset + done * dimension, finished, tally);
            done++;
            done += done < count ? followUsual(now, first + done, count - done, states, offset + done, finished) : 0;
        }
        return usual;
    }

    /**
     * The short way for states of one dimension. Takes the leading members that keep step and make a move of no great size,
     * and returns how many they were.
     */
    private int followUsual(double now, int first, int count, double[] states, int offset, RankWriter finished) {
        double time = openTime(first);
        if (dimension > 1 || !(now <= time + layout.maxGap())) {
            return 0;
        }
        double prior = all[first * width + PRIOR_DURATION];
        double heavy = HEAVY_MOVE * HEAVY_MOVE * Math.max(now - time, layout.step());
        double perTime = 1 / (now - time);
        double duration = (float) (now - time);
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        int done = 0;
        for (; done < count; done++) {
            int at = (first + done) * WIDTH_ON_LINE;
            double move = wrap.move(states[offset + done] - all[at + LAST]);
            if (!isAt(at, time, prior) || move * move > heavy * all[at + VARIANCE]) {
                break;
            }
            write(at, sheet, entry + done);
            writeAxis(at + LAST, at + LAST + 1, sheet, entry + done);
            sheet.move[entry + done] = step(at + LAST, at + LAST + 1, states[offset + done], move);
            learn(at, move * move * perTime, now, duration);
        }
        finished.add(first, done, time, now, (float) duration, (float) prior);
        return done;
    }

    private boolean isAt(int at, double time, double priorDuration) {
        return all[at + TIME] == time && all[at + PRIOR_DURATION] == priorDuration;
    }

    private void followAny(
            double now, int member, double[] states, int offset, RankWriter finished, Counts.Tally tally) {
        int at = member * width;
        double time = all[at + TIME];
        double variance = all[at + VARIANCE];
        double square = wrap.squaredDistance(all, at + LAST, states, offset, dimension);
        boolean first = Double.isNaN(time);
        if (first ? suspects.isFarOut(states, offset) : suspects.isJump(square, variance, now - time)) {
            Suspects.Verdict verdict = suspects.judge(member, time, variance, now, states, offset);
            if (verdict == Suspects.Verdict.BACKED) {
                tally.add(Fate.JUMPED, first ? 0 : 1);
                restart(now, member, states, offset, finished);
            } else {
                tally.add(Fate.SET_ASIDE, 1);
                all[at + VARIANCE] = verdict == Suspects.Verdict.RESTLESS ? 4 * Math.max(variance, noise) : variance;
            }
        } else if (now <= openTime(member) + layout.maxGap()) {
            advance(now, member, square, states, offset, finished);
        } else {
            restart(now, member, states, offset, finished);
        }
    }

    /**
     * The factor by which a step is weighed down for its own size. Real noise has heavy tails, and a few huge steps would
     * otherwise outweigh a season; for normal noise it is 1 in all but one step in ten thousand.
     */
    private float trust(double square, double variance, double elapsed) {
        double plausible =
                HEAVY_MOVE * HEAVY_MOVE * Math.max(variance, noise / MAX_WEIGHT) * Math.max(elapsed, layout.step());
        return square > plausible && plausible > 0 ? (float) (plausible / square) : 1;
    }

    /** Believes a reading to which no step leads. */
    private void restart(double now, int member, double[] states, int offset, RankWriter finished) {
        int at = member * width;
        if (!Double.isNaN(openTime(member))) {
            finish(member, 1, Math.min(now, all[at + TIME] + layout.maxGap()), finished);
        }
        System.arraycopy(states, offset, all, at + LAST, dimension);
        Arrays.fill(all, at + LAST + dimension, at + width, 0);
        all[at + PRIOR_DURATION] = 0;
        all[at + TIME] = now;
    }

    /** Finishes a member's open reading with its step to a new state. */
    private void advance(double now, int member, double square, double[] states, int offset, RankWriter finished) {
        int at = member * width;
        double time = all[at + TIME];
        Sheet sheet = finished.room(1);
        int entry = finished.next();
        writeAll(at, sheet, entry);
        sheet.weight[entry] *= trust(square, all[at + VARIANCE], now - time);
        for (int axis = 0, last = at + LAST; axis < dimension; axis++, last++) {
            double state = states[offset + axis];
            sheet.move[entry * dimension + axis] = step(last, last + dimension, state, wrap.move(state - all[last]));
        }
        finished.add(member, 1, time, now, (float) (now - time), (float) all[at + PRIOR_DURATION]);
        // Rounded as in the short way, since which way a reading takes depends on where its cohort begins.
        double perTime = 1 / (now - time);
        learn(at, square * perTime, now, (float) (now - time));
    }

    /** Finishes a member's open reading with no step, and at most so many in all that keep step. Returns how many. */
    private int finish(int first, int count, double until, RankWriter finished) {
        double time = all[first * width + TIME];
        double prior = all[first * width + PRIOR_DURATION];
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        int done = 0;
        for (int at = first * width; done < count && isAt(at, time, prior); at += width) {
            writeAll(at, sheet, entry + done++);
            all[at + PRIOR_DURATION] = Double.NaN;
        }
        Arrays.fill(sheet.move, entry * dimension, (entry + done) * dimension, 0);
        finished.add(first, done, time, until, 0, (float) prior);
        return done;
    }

    /** Writes the open reading, but for its move. */
    private void writeAll(int at, Sheet sheet, int entry) {
        write(at, sheet, entry);
        for (int axis = 0; axis < dimension; axis++) {
            writeAxis(at + LAST + axis, at + LAST + dimension + axis, sheet, entry * dimension + axis);
        }
    }

    private void write(int at, Sheet sheet, int entry) {
        double weight = noise > 0 ? noise / all[at + VARIANCE] : 1;
        sheet.place[entry] = (float) all[at + PLACE];
        sheet.weight[entry] = all[at + STILL] >= STUCK ? 0 : (float) (weight < MAX_WEIGHT ? weight : MAX_WEIGHT);
    }

    private void writeAxis(int last, int lastMove, Sheet sheet, int k) {
        sheet.state[k] = wrap.state(all[last]);
        sheet.priorMove[k] = (float) all[lastMove];
    }

    private float step(int last, int lastMove, double state, double move) {
        all[last] = state;
        all[lastMove] = move;
        return (float) move;
    }

    /** Notes a step's end, its length, and its squared move for each unit of time. */
    private void learn(int at, double rate, double now, double duration) {
        double still = rate == 0 ? Math.min(all[at + STILL] + 1, STUCK) : 0;
        if (still < STUCK) {
            double steps = all[at + STEPS] < MEMORY ? all[at + STEPS] + 1 : MEMORY;
            all[at + STEPS] = steps;
            all[at + VARIANCE] += (rate - all[at + VARIANCE]) / steps;
        }
        all[at + STILL] = still;
        all[at + TIME] = now;
        all[at + PRIOR_DURATION] = duration;
    }
}
