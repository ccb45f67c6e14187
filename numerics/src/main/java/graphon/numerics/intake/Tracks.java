package graphon.numerics.intake;

import graphon.numerics.Interval;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Each particle's own past: its last reading and the size of its steps. From these alone it says how much a step should
 * weigh and whether a reading is wild, so neither depends on other particles. The last reading is open until its step is
 * known, or it is too old to have one.
 */
final class Tracks {
    private enum Finding {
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

    private static final int TIME = 0;
    private static final int VARIANCE = 1;
    private static final int STEPS = 2;
    private static final int STILL = 3;
    private static final int PLACE = 4;
    /** Not a number unless the last reading is open. */
    private static final int PRIOR_DURATION = 5;

    private static final int LAST = 6;

    /** A suspect counts only while its track's time is still this. */
    private static final int SUSPECT_AFTER = 0;

    private static final int SUSPECT_TIME = 1;
    private static final int SUSPECT = 2;

    private final Layout layout;
    private final Wrap wrap;
    private final int dimension;
    private final int width;
    private final double noise;
    private double[] all;
    private double[] suspects;
    private int used;
    private int met;

    /**
     * Not a number stands for none.
     *
     * @param tracks for each member: the scalars above, its last state, and the move that led there
     * @param suspects for each member, up to the last that was ever wild: the scalars above, and its last wild state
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
        suspects = saved.suspects.clone();
        used = all.length;
        for (int at = 0; at < used; at += width) {
            met += Double.isNaN(all[at + PLACE]) ? 0 : 1;
        }
    }

    Saved save() {
        return new Saved(Arrays.copyOf(all, used), suspects.clone());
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

    private static double[] withRoom(double[] old, int needed) {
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

    /** Moves consecutive members on to their states {@code states[offset ...]}, but for the wild ones. */
    void follow(
            double now, int first, int count, double[] states, int offset, RankWriter finished, Counts.Tally tally) {
        for (int done = 0; done < count; ) {
            int member = first + done;
            int usual = followUsual(now, member, count - done, states, offset + done * dimension, finished);
            if (usual == 0) {
                followAny(now, member, states, offset + done * dimension, finished, tally);
            }
            done += Math.max(1, usual);
        }
    }

    /** Takes the leading members that keep step and make a move of no great size, and returns how many they were. */
    private int followUsual(double now, int first, int count, double[] states, int offset, RankWriter finished) {
        double time = openTime(first);
        if (!(now <= time + layout.maxGap())) {
            return 0;
        }
        double prior = all[first * width + PRIOR_DURATION];
        double heavy = HEAVY_MOVE * HEAVY_MOVE * Math.max(now - time, layout.step());
        double perTime = 1 / (now - time);
        float duration = (float) (now - time);
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        int done = 0;
        for (int at = first * width;
                done < count && all[at + TIME] == time && all[at + PRIOR_DURATION] == prior;
                at += width) {
            double square = squaredDistance(all, at + LAST, states, offset + done * dimension);
            if (square > heavy * all[at + VARIANCE]) {
                break;
            }
            write(at, sheet, entry + done);
            step(at, states, offset + done * dimension, sheet, entry + done);
            learn(at, square * perTime);
            all[at + TIME] = now;
            all[at + PRIOR_DURATION] = duration;
            done++;
        }
        finished.add(first, done, time, now, duration, (float) prior);
        return done;
    }

    private void followAny(
            double now, int member, double[] states, int offset, RankWriter finished, Counts.Tally tally) {
        int at = member * width;
        double time = all[at + TIME];
        double square = squaredDistance(all, at + LAST, states, offset);
        Finding finding = judge(member, now, square, states, offset);
        if (finding == Finding.WILD) {
            tally.add(Fate.SET_ASIDE, 1);
            return;
        }
        if (finding == Finding.CONTINUES) {
            Sheet sheet = finished.room(1);
            write(at, sheet, finished.next());
            sheet.weight[finished.next()] *= trust(at, square, now - time);
            step(at, states, offset, sheet, finished.next());
            learn(at, square / (now - time));
            finished.add(member, 1, time, now, (float) (now - time), (float) all[at + PRIOR_DURATION]);
            all[at + PRIOR_DURATION] = (float) (now - time);
        } else {
            tally.add(Fate.JUMPED, finding == Finding.JUMPS ? 1 : 0);
            if (!Double.isNaN(openTime(member))) {
                finish(member, 1, Math.min(now, time + layout.maxGap()), finished);
            }
            System.arraycopy(states, offset, all, at + LAST, dimension);
            Arrays.fill(all, at + LAST + dimension, at + width, 0);
            all[at + PRIOR_DURATION] = 0;
        }
        all[at + TIME] = now;
    }

    /** Finishes a member's open reading with no step, and at most so many in all that keep step. Returns how many. */
    private int finish(int first, int count, double until, RankWriter finished) {
        double time = all[first * width + TIME];
        double prior = all[first * width + PRIOR_DURATION];
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        int done = 0;
        for (int at = first * width;
                done < count && all[at + TIME] == time && all[at + PRIOR_DURATION] == prior;
                at += width) {
            write(at, sheet, entry + done++);
            all[at + PRIOR_DURATION] = Double.NaN;
        }
        Arrays.fill(sheet.move, entry * dimension, (entry + done) * dimension, 0);
        finished.add(first, done, time, until, 0, (float) prior);
        return done;
    }

    /** Writes the open reading, but for its move. A loop costs more than its one turn, where the state has one dimension. */
    private void write(int at, Sheet sheet, int entry) {
        sheet.place[entry] = (float) all[at + PLACE];
        sheet.weight[entry] = (float) weight(at);
        writeAxis(at + LAST, sheet, entry * dimension);
        for (int axis = 1; axis < dimension; axis++) {
            writeAxis(at + LAST + axis, sheet, entry * dimension + axis);
        }
    }

    private void writeAxis(int last, Sheet sheet, int k) {
        sheet.state[k] = wrap.state(all[last]);
        sheet.priorMove[k] = (float) all[last + dimension];
    }

    /** Writes the move to a new state, and goes there. */
    private void step(int at, double[] states, int offset, Sheet sheet, int entry) {
        sheet.move[entry * dimension] = stepAxis(at + LAST, states[offset]);
        for (int axis = 1; axis < dimension; axis++) {
            sheet.move[entry * dimension + axis] = stepAxis(at + LAST + axis, states[offset + axis]);
        }
    }

    private float stepAxis(int last, double state) {
        double move = wrap.move(state - all[last]);
        all[last] = state;
        all[last + dimension] = move;
        return (float) move;
    }

    private double weight(int at) {
        if (all[at + STILL] >= STUCK) {
            return 0;
        }
        double weight = noise > 0 ? noise / all[at + VARIANCE] : 1;
        return weight < MAX_WEIGHT ? weight : MAX_WEIGHT;
    }

    /**
     * The factor by which a step is weighed down for its own size. Real noise has heavy tails, and a few huge steps would
     * otherwise outweigh a season; for normal noise it is 1 in all but one step in ten thousand.
     */
    private float trust(int at, double square, double elapsed) {
        double plausible = HEAVY_MOVE
                * HEAVY_MOVE
                * Math.max(all[at + VARIANCE], noise / MAX_WEIGHT)
                * Math.max(elapsed, layout.step());
        return square > plausible && plausible > 0 ? (float) (plausible / square) : 1;
    }

    private Finding judge(int member, double now, double square, double[] states, int offset) {
        int at = member * width;
        double time = all[at + TIME];
        boolean first = Double.isNaN(time);
        if (first ? isFarOut(states, offset) : isJump(at, square, now - time)) {
            return !backsSuspect(member, now, states, offset) ? Finding.WILD : first ? Finding.RESTARTS : Finding.JUMPS;
        }
        return now <= openTime(member) + layout.maxGap() ? Finding.CONTINUES : Finding.RESTARTS;
    }

    /**
     * A jump is real if the path goes on from where it landed. A logger's fault code stands still, so it never is. Wild
     * readings that keep changing mean that the noise has grown.
     */
    private boolean backsSuspect(int member, double now, double[] states, int offset) {
        int at = member * width;
        int own = member * (SUSPECT + dimension);
        suspects = withRoom(suspects, own + SUSPECT + dimension);
        double square = squaredDistance(suspects, own + SUSPECT, states, offset);
        if (square > 0 && Double.compare(suspects[own + SUSPECT_AFTER], all[at + TIME]) == 0) {
            if (!isJump(at, square, now - suspects[own + SUSPECT_TIME])) {
                return true;
            }
            all[at + VARIANCE] = 4 * Math.max(all[at + VARIANCE], noise);
        }
        suspects[own + SUSPECT_AFTER] = all[at + TIME];
        suspects[own + SUSPECT_TIME] = now;
        System.arraycopy(states, offset, suspects, own + SUSPECT, dimension);
        return false;
    }

    private void learn(int at, double rate) {
        double still = rate == 0 ? Math.min(all[at + STILL] + 1, STUCK) : 0;
        all[at + STILL] = still;
        if (still < STUCK) {
            average(at, rate);
        }
    }

    private void average(int at, double rate) {
        double steps = all[at + STEPS] < MEMORY ? all[at + STEPS] + 1 : MEMORY;
        all[at + STEPS] = steps;
        all[at + VARIANCE] += (rate - all[at + VARIANCE]) / steps;
    }

    private boolean isJump(int at, double square, double elapsed) {
        double usual = Math.max(all[at + VARIANCE], noise) * Math.max(elapsed, layout.step());
        return noise > 0 && square > WILD_MOVE * WILD_MOVE * usual;
    }

    private boolean isFarOut(double[] states, int offset) {
        for (int axis = 0; axis < dimension && noise > 0; axis++) {
            Interval usual = layout.usual().get(axis);
            double scale = usual.length() + Math.sqrt(noise * layout.step());
            if (Math.abs(wrap.move(states[offset + axis] - usual.middle())) > WILD_START * scale) {
                return true;
            }
        }
        return false;
    }

    /** Along one axis, on average. */
    private double squaredDistance(double[] known, int from, double[] states, int offset) {
        double move = wrap.move(states[offset] - known[from]);
        double square = move * move;
        for (int axis = 1; axis < dimension; axis++) {
            move = wrap.move(states[offset + axis] - known[from + axis]);
            square += move * move;
        }
        return dimension == 1 ? square : square / dimension;
    }
}
