package graphon.numerics.intake;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.DoubleBuffer;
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
    private static final float MAX_WEIGHT = 16;

    /** After this many identical readings a sensor counts as stuck until it moves. */
    private static final int STUCK = 12;

    /** Fewer readings are followed sooner one by one than in columns. */
    private static final int WORTH_COLUMNS = 8;

    private static final int SCALARS = 6;

    private final Layout layout;
    private final Wrap wrap;
    private final int dimension;
    private final double noise;
    private final Suspects suspects;
    private double[] time = {};
    private double[] variance = {};
    private float[] steps = {};
    private byte[] still = {};
    private double[] place = {};
    /** Not a number unless the last reading is open. */
    private float[] priorDuration = {};

    private double[] last = {};
    private float[] lastMove = {};
    private int members;
    private int met;

    /**
     * Not a number stands for none.
     *
     * @param tracks for each member, its entries of the columns above
     * @param suspects see {@link Suspects#save}
     */
    record Saved(double[] tracks, double[] suspects) {
        static final Saved NONE = new Saved(new double[0], new double[0]);
    }

    Tracks(Layout layout, Saved saved) {
        this.layout = layout;
        wrap = layout.wrap();
        dimension = layout.dimension();
        noise = layout.noise();
        suspects = new Suspects(layout, saved.suspects);
        DoubleBuffer in = DoubleBuffer.wrap(saved.tracks);
        makeRoom(in.remaining() / (SCALARS + 2 * dimension));
        for (int member = 0; member < members; member++) {
            time[member] = in.get();
            variance[member] = in.get();
            steps[member] = (float) in.get();
            still[member] = (byte) in.get();
            place[member] = in.get();
            priorDuration[member] = (float) in.get();
            in.get(last, member * dimension, dimension);
            for (int axis = 0; axis < dimension; axis++) {
                lastMove[member * dimension + axis] = (float) in.get();
            }
            met += Double.isNaN(place[member]) ? 0 : 1;
        }
    }

    Saved save() {
        DoubleBuffer out = DoubleBuffer.allocate(members * (SCALARS + 2 * dimension));
        for (int member = 0; member < members; member++) {
            out.put(time[member]).put(variance[member]).put(steps[member]).put(still[member]);
            out.put(place[member]).put(priorDuration[member]).put(last, member * dimension, dimension);
            for (int axis = 0; axis < dimension; axis++) {
                out.put(lastMove[member * dimension + axis]);
            }
        }
        return new Saved(out.array(), suspects.save());
    }

    /** Gives a track to each of some consecutive members that has none. Their labels are {@code labels[from ...]}. */
    void meet(int first, int count, double[] labels, int from) {
        makeRoom(first + count);
        for (int member = first; member < first + count && met < members; member++) {
            if (Double.isNaN(place[member])) {
                place[member] = layout.labels().place(labels[from + member - first]);
                variance[member] = noise;
                steps[member] = PRIOR_STEPS;
                met++;
            }
        }
    }

    private void makeRoom(int needed) {
        members = Math.max(members, needed);
        int old = time.length;
        if (needed > old) {
            time = withRoom(time, needed);
            place = withRoom(place, needed);
            variance = Arrays.copyOf(variance, time.length);
            steps = Arrays.copyOf(steps, time.length);
            still = Arrays.copyOf(still, time.length);
            priorDuration = Arrays.copyOf(priorDuration, time.length);
            Arrays.fill(priorDuration, old, time.length, Float.NaN);
            last = withRoom(last, time.length * dimension);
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

    double place(int member) {
        return place[member];
    }

    /** The time of a member's open reading, or not a number. */
    double openTime(int member) {
        return Float.isNaN(priorDuration[member]) ? Double.NaN : time[member];
    }

    /** The members with an open reading, the oldest first. */
    int[] openByTime() {
        int[] open = IntStream.range(0, members)
                .filter(member -> !Double.isNaN(openTime(member)))
                .toArray();
        IntArrays.mergeSort(open, (a, b) -> Double.compare(openTime(a), openTime(b)));
        return open;
    }

    /** How many of some consecutive members come before the first with an open reading at a time. */
    int beforeOpen(double when, int first, int count) {
        int before = 0;
        while (before < count && openTime(first + before) != when) {
            before++;
        }
        return before;
    }

    /** Finishes, with no step, the open readings that some consecutive members have at a time. */
    void end(double when, int first, int count, RankWriter finished) {
        for (int member = first; member < first + count; ) {
            member += openTime(member) == when
                    ? finish(member, first + count - member, when + layout.maxGap(), finished)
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
            done += followUsual(now, first + done, count - done, states, offset + done, finished);
        }
        return usual;
    }

    /**
     * The short way for states of one dimension, a column at a time, in loops that are vectorised. Takes the leading members
     * that keep step and make a move of no great size, if they are enough, and returns how many they were.
     */
    private int followUsual(double now, int first, int count, double[] states, int offset, RankWriter finished) {
        if (count < WORTH_COLUMNS || dimension > 1 || noise == 0 || !(now <= openTime(first) + layout.maxGap())) {
            return 0;
        }
        double then = time[first];
        float prior = priorDuration[first];
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        int usual = writeUsualMoves(now, first, count, states, offset, sheet.move, entry);
        if (usual < WORTH_COLUMNS) {
            return 0;
        }
        writeWeights(first, usual, sheet, entry);
        System.arraycopy(last, first, sheet.state, entry, usual);
        for (int k = entry; wrap.wraps() && k < entry + usual; k++) {
            sheet.state[k] = wrap.state(sheet.state[k]);
        }
        System.arraycopy(lastMove, first, sheet.priorMove, entry, usual);
        System.arraycopy(states, offset, last, first, usual);
        System.arraycopy(sheet.move, entry, lastMove, first, usual);
        learnUsual(first, first + usual, 1 / (now - then));
        Arrays.fill(time, first, first + usual, now);
        Arrays.fill(priorDuration, first, first + usual, (float) (now - then));
        finished.add(first, usual, then, now, (float) (now - then), prior);
        return usual;
    }

    /** Writes the moves of the leading members for which the short way will do, and returns how many they are. */
    private int writeUsualMoves(
            double now, int first, int count, double[] states, int offset, float[] moves, int entry) {
        double then = time[first];
        float prior = priorDuration[first];
        double heavy = HEAVY_MOVE * HEAVY_MOVE * Math.max(now - then, layout.step());
        for (int k = 0; k < count; k++) {
            double move = wrap.move(states[offset + k] - last[first + k]);
            if (!isAt(first + k, then, prior)
                    || still[first + k] != 0
                    || (float) move == 0
                    || move * move > heavy * variance[first + k]) {
                return k;
            }
            moves[entry + k] = (float) move;
        }
        return count;
    }

    private void writeWeights(int first, int count, Sheet sheet, int entry) {
        for (int k = 0; k < count; k++) {
            sheet.weight[entry + k] = weight(variance[first + k]);
        }
        for (int k = 0; k < count; k++) {
            sheet.place[entry + k] = (float) place[first + k];
        }
    }

    private void learnUsual(int from, int to, double perTime) {
        for (int member = from; member < to; member++) {
            double move = lastMove[member];
            learn(member, move * move * perTime);
        }
    }

    private boolean isAt(int member, double when, float prior) {
        return time[member] == when && priorDuration[member] == prior;
    }

    private void followAny(
            double now, int member, double[] states, int offset, RankWriter finished, Counts.Tally tally) {
        double then = time[member];
        double own = variance[member];
        double square = wrap.squaredDistance(last, member * dimension, states, offset, dimension);
        boolean first = Double.isNaN(then);
        if (first ? suspects.isFarOut(states, offset) : suspects.isJump(square, own, now - then)) {
            Suspects.Verdict verdict = suspects.judge(member, then, own, now, states, offset);
            if (verdict == Suspects.Verdict.BACKED) {
                tally.add(Fate.JUMPED, first ? 0 : 1);
                restart(now, member, states, offset, finished);
            } else {
                tally.add(Fate.SET_ASIDE, 1);
                variance[member] = verdict == Suspects.Verdict.RESTLESS ? 4 * Math.max(own, noise) : own;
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
    private float trust(double square, double own, double elapsed) {
        double plausible =
                HEAVY_MOVE * HEAVY_MOVE * Math.max(own, noise / MAX_WEIGHT) * Math.max(elapsed, layout.step());
        return square > plausible && plausible > 0 ? (float) (plausible / square) : 1;
    }

    /** Believes a reading to which no step leads. */
    private void restart(double now, int member, double[] states, int offset, RankWriter finished) {
        if (!Double.isNaN(openTime(member))) {
            finish(member, 1, Math.min(now, time[member] + layout.maxGap()), finished);
        }
        System.arraycopy(states, offset, last, member * dimension, dimension);
        Arrays.fill(lastMove, member * dimension, (member + 1) * dimension, 0);
        priorDuration[member] = 0;
        time[member] = now;
    }

    /** Finishes a member's open reading with its step to a new state. */
    private void advance(double now, int member, double square, double[] states, int offset, RankWriter finished) {
        double then = time[member];
        Sheet sheet = finished.room(1);
        int entry = finished.next();
        write(member, sheet, entry);
        sheet.weight[entry] *= trust(square, variance[member], now - then);
        // Rounded as in the short way, since which way a reading takes depends on where its cohort begins.
        double rounded = 0;
        for (int axis = 0, at = member * dimension; axis < dimension; axis++, at++) {
            float move = (float) wrap.move(states[offset + axis] - last[at]);
            sheet.move[entry * dimension + axis] = move;
            last[at] = states[offset + axis];
            lastMove[at] = move;
            rounded += (double) move * move;
        }
        finished.add(member, 1, then, now, (float) (now - then), priorDuration[member]);
        still[member] = (byte) (rounded == 0 ? Math.min(still[member] + 1, STUCK) : 0);
        if (still[member] < STUCK) {
            learn(member, rounded * (1 / (now - then) / dimension));
        }
        time[member] = now;
        priorDuration[member] = (float) (now - then);
    }

    /** Finishes a member's open reading with no step, and at most so many in all that keep step. Returns how many. */
    private int finish(int first, int count, double until, RankWriter finished) {
        double then = time[first];
        float prior = priorDuration[first];
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        int done = 0;
        for (; done < count && isAt(first + done, then, prior); done++) {
            write(first + done, sheet, entry + done);
            priorDuration[first + done] = Float.NaN;
        }
        Arrays.fill(sheet.move, entry * dimension, (entry + done) * dimension, 0);
        finished.add(first, done, then, until, 0, prior);
        return done;
    }

    /** Writes the open reading, but for its move. */
    private void write(int member, Sheet sheet, int entry) {
        sheet.place[entry] = (float) place[member];
        sheet.weight[entry] = still[member] >= STUCK ? 0 : noise > 0 ? weight(variance[member]) : 1;
        for (int axis = 0; axis < dimension; axis++) {
            sheet.state[entry * dimension + axis] = wrap.state(last[member * dimension + axis]);
            sheet.priorMove[entry * dimension + axis] = lastMove[member * dimension + axis];
        }
    }

    private float weight(double own) {
        return Math.min((float) (noise / own), MAX_WEIGHT);
    }

    /** Notes a step's squared move for each unit of time. */
    private void learn(int member, double rate) {
        float counted = Math.min(steps[member] + 1, MEMORY);
        steps[member] = counted;
        variance[member] += (rate - variance[member]) / counted;
    }
}
