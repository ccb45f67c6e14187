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
    private static final float MAX_WEIGHT = 16;

    /** After this many identical readings a sensor counts as stuck until it moves. */
    private static final int STUCK = 12;

    /** Fewer readings are followed sooner one by one than in columns. */
    private static final int WORTH_COLUMNS = 8;

    private final Layout layout;
    private final Wrap wrap;
    private final int dimension;
    private final double noise;
    private final Suspects suspects;
    private final TrackColumns columns;
    private final Beats beats;

    /**
     * Not a number stands for none.
     *
     * @param tracks see {@link TrackColumns#save}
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
        columns = new TrackColumns(dimension, saved.tracks);
        beats = columns.beats;
    }

    Saved save() {
        return new Saved(columns.save(), suspects.save());
    }

    /** Gives a track to each of some consecutive members that has none. Their labels are {@code labels[from ...]}. */
    void meet(int first, int count, double[] labels, int from) {
        columns.meet(first, count, member -> layout.labels().place(labels[from + member - first]), noise, PRIOR_STEPS);
    }

    double place(int member) {
        return columns.place[member];
    }

    /** The time of a member's open reading, or not a number. */
    double openTime(int member) {
        return Float.isNaN(beats.duration(member)) ? Double.NaN : beats.time(member);
    }

    /** The members with an open reading, the oldest first. */
    int[] openByTime() {
        int[] open = IntStream.range(0, columns.members)
                .filter(member -> !Double.isNaN(openTime(member)))
                .toArray();
        IntArrays.mergeSort(open, (a, b) -> Double.compare(openTime(a), openTime(b)));
        return open;
    }

    /** How many of some consecutive members come before the first with an open reading at a time. */
    int beforeOpen(double when, int first, int count) {
        int before = 0;
        while (before < count && openTime(first + before) != when) {
            before += beats.alike(first + before, count - before);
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

    /** Moves consecutive members on to their states {@code states[offset ...]}, but for the wild ones. */
    void follow(
            double now, int first, int count, double[] states, int offset, RankWriter finished, Counts.Tally tally) {
        for (int done = 0, inStep = 0; done < count; ) {
            inStep = done < inStep ? inStep : done + beats.alike(first + done, count - done);
            int usual = followUsual(now, first + done, inStep - done, states, offset + done, finished);
            if (usual == 0) {
                followAny(now, first + done, states, offset + done * dimension, finished, tally);
            }
            done += Math.max(1, usual);
        }
    }

    /**
     * The short way for states of one dimension, a column at a time, in loops that are vectorised. Of some members that
     * keep step, it takes the first that make a move of no great size, if they are enough, and returns how many they were.
     */
    private int followUsual(double now, int first, int count, double[] states, int offset, RankWriter finished) {
        if (count < WORTH_COLUMNS || dimension > 1 || noise == 0 || !(now <= openTime(first) + layout.maxGap())) {
            return 0;
        }
        double then = beats.time(first);
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        int usual = writeUsualMoves(now - then, first, count, states, offset, sheet.move, entry);
        if (usual < WORTH_COLUMNS) {
            return 0;
        }
        writeWeightsAndPlaces(first, usual, sheet, entry);
        System.arraycopy(columns.last, first, sheet.state, entry, usual);
        for (int k = entry; wrap.wraps() && k < entry + usual; k++) {
            sheet.state[k] = wrap.state(sheet.state[k]);
        }
        System.arraycopy(columns.lastMove, first, sheet.priorMove, entry, usual);
        System.arraycopy(states, offset, columns.last, first, usual);
        System.arraycopy(sheet.move, entry, columns.lastMove, first, usual);
        learnUsual(first, first + usual, 1 / (now - then));
        finished.add(first, usual, then, now, (float) (now - then), beats.duration(first));
        beats.set(first, usual, now, (float) (now - then));
        return usual;
    }

    /** Writes the moves of the leading members for which the short way will do, and returns how many they are. */
    private int writeUsualMoves(
            double elapsed, int first, int count, double[] states, int offset, float[] moves, int entry) {
        double heavy = HEAVY_MOVE * HEAVY_MOVE * Math.max(elapsed, layout.step());
        for (int k = 0; k < count; k++) {
            double move = wrap.move(states[offset + k] - columns.last[first + k]);
            if (columns.still[first + k] != 0
                    || (float) move == 0
                    || move * move > heavy * columns.variance[first + k]) {
                return k;
            }
            moves[entry + k] = (float) move;
        }
        return count;
    }

    private void writeWeightsAndPlaces(int first, int count, Sheet sheet, int entry) {
        for (int k = 0; k < count; k++) {
            sheet.weight[entry + k] = weight(columns.variance[first + k]);
        }
        for (int k = 0; k < count; k++) {
            sheet.place[entry + k] = (float) columns.place[first + k];
        }
    }

    private void learnUsual(int from, int to, double perTime) {
        for (int member = from; member < to; member++) {
            double move = columns.lastMove[member];
            learn(member, move * move * perTime);
        }
    }

    private void followAny(
            double now, int member, double[] states, int offset, RankWriter finished, Counts.Tally tally) {
        double then = beats.time(member);
        double variance = columns.variance[member];
        double square = wrap.squaredDistance(columns.last, member * dimension, states, offset, dimension);
        boolean first = Double.isNaN(then);
        if (first ? suspects.isFarOut(states, offset) : suspects.isJump(square, variance, now - then)) {
            Suspects.Verdict verdict = suspects.judge(member, then, variance, now, states, offset);
            if (verdict == Suspects.Verdict.BACKED) {
                tally.add(Fate.JUMPED, first ? 0 : 1);
                restart(now, member, states, offset, finished);
            } else {
                tally.add(Fate.SET_ASIDE, 1);
                columns.variance[member] =
                        verdict == Suspects.Verdict.RESTLESS ? 4 * Math.max(variance, noise) : variance;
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
        if (!Double.isNaN(openTime(member))) {
            finish(member, 1, Math.min(now, beats.time(member) + layout.maxGap()), finished);
        }
        System.arraycopy(states, offset, columns.last, member * dimension, dimension);
        Arrays.fill(columns.lastMove, member * dimension, (member + 1) * dimension, 0);
        beats.set(member, 1, now, 0);
    }

    /** Finishes a member's open reading with its step to a new state. */
    private void advance(double now, int member, double square, double[] states, int offset, RankWriter finished) {
        double then = beats.time(member);
        Sheet sheet = finished.room(1);
        int entry = finished.next();
        write(member, sheet, entry);
        sheet.weight[entry] *= trust(square, columns.variance[member], now - then);
        // Rounded as in the short way, since which way a reading takes depends on where its cohort begins.
        double rounded = 0;
        for (int axis = 0, at = member * dimension; axis < dimension; axis++, at++) {
            float move = (float) wrap.move(states[offset + axis] - columns.last[at]);
            sheet.move[entry * dimension + axis] = move;
            columns.last[at] = states[offset + axis];
            columns.lastMove[at] = move;
            rounded += (double) move * move;
        }
        finished.add(member, 1, then, now, (float) (now - then), beats.duration(member));
        columns.still[member] = (byte) (rounded == 0 ? Math.min(columns.still[member] + 1, STUCK) : 0);
        if (columns.still[member] < STUCK) {
            learn(member, rounded * (1 / (now - then) / dimension));
        }
        beats.set(member, 1, now, (float) (now - then));
    }

    /** Finishes a member's open reading with no step, and at most so many in all that keep step. Returns how many. */
    private int finish(int first, int count, double until, RankWriter finished) {
        int done = beats.alike(first, count);
        Sheet sheet = finished.room(count);
        int entry = finished.next();
        for (int k = 0; k < done; k++) {
            write(first + k, sheet, entry + k);
        }
        Arrays.fill(sheet.move, entry * dimension, (entry + done) * dimension, 0);
        finished.add(first, done, beats.time(first), until, 0, beats.duration(first));
        beats.set(first, done, beats.time(first), Float.NaN);
        return done;
    }

    /** Writes the open reading, but for its move. */
    private void write(int member, Sheet sheet, int entry) {
        sheet.place[entry] = (float) columns.place[member];
        sheet.weight[entry] = columns.still[member] >= STUCK ? 0 : noise > 0 ? weight(columns.variance[member]) : 1;
        for (int axis = 0; axis < dimension; axis++) {
            sheet.state[entry * dimension + axis] = wrap.state(columns.last[member * dimension + axis]);
            sheet.priorMove[entry * dimension + axis] = columns.lastMove[member * dimension + axis];
        }
    }

    private float weight(double variance) {
        return Math.min((float) (noise / variance), MAX_WEIGHT);
    }

    /** Notes a step's squared move for each unit of time. */
    private void learn(int member, double rate) {
        float counted = Math.min(columns.steps[member] + 1, MEMORY);
        columns.steps[member] = counted;
        columns.variance[member] += (rate - columns.variance[member]) / counted;
    }
}
