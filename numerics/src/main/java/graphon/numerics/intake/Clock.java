package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The time of a live run: the latest that most of its active particles have reached. No minority can move it, so a
 * clock that is ahead makes no other reading late; and a silent majority is waited for only so long. A reading far
 * ahead is held back until the others either follow it, as after an outage, or go on without it.
 */
final class Clock {
    /** In sampling steps: how far ahead a reading may be, and how long the silent are waited for. */
    private static final int GRACE = 32;

    private static final int CROWD_GRACE = 4;
    private static final int SMALL_WAIT = 1 << 16;

    /** A first reading this many steps before most others' comes from a clock that was never set. */
    private static final int LONG_BEFORE = 10_000;

    private final Layout layout;
    private final double horizon;
    private final Counts.Tally tally;
    private final BitSet voted = new BitSet();
    private final BitSet seen = new BitSet();
    private final BitSet knownAhead = new BitSet();
    private final List<Held> held = new ArrayList<>();
    private final List<Held> vindicated = new ArrayList<>();
    private double[] reached = new double[0];
    private double now = Double.NEGATIVE_INFINITY;
    private double earliestVote = Double.POSITIVE_INFINITY;
    private double countedAt = Double.NEGATIVE_INFINITY;
    private int active;
    private int voters;
    /** Whether any has voted more than once, and so may have passed the earliest vote. */
    private boolean revoted;

    private int votes;
    private long ballot;

    record Held(int particle, long id, double time, double label, double[] state, long ballot) {}

    Clock(Layout layout, int particles, Counts.Tally tally) {
        this.layout = layout;
        this.tally = tally;
        active = particles;
        horizon = layout.lateness() + layout.maxGap() + GRACE * layout.step();
    }

    record Saved(
            int[] voters,
            long[] seen,
            long[] knownAhead,
            List<Held> held,
            double[] reached,
            double now,
            double earliestVote,
            double countedAt,
            int active,
            int votes,
            long ballot) {}

    Saved save() {
        return new Saved(
                voted.stream().toArray(),
                seen.toLongArray(),
                knownAhead.toLongArray(),
                List.copyOf(held),
                reached.clone(),
                now,
                earliestVote,
                countedAt,
                active,
                votes,
                ballot);
    }

    void restore(Saved saved) {
        Arrays.stream(saved.voters).forEach(voted::set);
        voters = saved.voters.length;
        revoted = true;
        seen.or(BitSet.valueOf(saved.seen));
        knownAhead.or(BitSet.valueOf(saved.knownAhead));
        held.addAll(saved.held);
        reached = saved.reached.clone();
        now = saved.now;
        earliestVote = saved.earliestVote;
        countedAt = saved.countedAt;
        active = saved.active;
        votes = saved.votes;
        ballot = saved.ballot;
    }

    /** Starts at the median of the particles' first times, and returns the time before which a reading is late. */
    double start(double[] firstTimes) {
        if (firstTimes.length == 0) {
            return Double.NEGATIVE_INFINITY;
        }
        double[] sorted = firstTimes.clone();
        Arrays.sort(sorted);
        double median = sorted[(sorted.length - 1) / 2];
        double earliest = median - LONG_BEFORE * layout.step() - horizon;
        now = Arrays.stream(sorted).filter(time -> time >= earliest).findFirst().orElseThrow();
        countedAt = now;
        return now - layout.lateness();
    }

    double now() {
        return now;
    }

    /** Notes a reading, and says whether it may go on at once. If not, it has been held back or rejected. */
    boolean passes(int particle, Readings batch, int row) {
        double time = batch.time()[row];
        seen.set(particle);
        if (now == Double.NEGATIVE_INFINITY) {
            // A later run has no first readings to go by, and its first ballot is taken on trust.
            vote(particle, time);
            return true;
        }
        if (time <= now) {
            return true;
        }
        boolean ahead = time > now + horizon;
        if (!ahead) {
            knownAhead.clear(particle);
        } else if (knownAhead.get(particle)) {
            tally.refuse(Fate.AHEAD, batch, row, now);
        } else {
            double[] state = Arrays.copyOfRange(batch.state(), row * batch.dimension(), (row + 1) * batch.dimension());
            held.add(new Held(particle, batch.id()[row], time, batch.label()[row], state, ballot));
            tally.add(Fate.ACCEPTED, 1);
        }
        vote(particle, time);
        return !ahead;
    }

    /** How many more readings at a time that has just passed may go on together, since they cannot end the ballot. */
    int room(double time) {
        return time <= now
                ? Integer.MAX_VALUE
                : time > now + horizon ? 0 : (int) Math.max(0, Math.min(majority() - voters, patience() - votes));
    }

    /** Notes readings of consecutive particles, for which there is {@link #room}. */
    void pass(int first, int count, double time) {
        seen.set(first, first + count);
        if (time > now) {
            knownAhead.clear(first, first + count);
            record(first, count, time);
            votes += count;
        }
    }

    /** The held readings that the others have followed since the last call. They no longer count as accepted. */
    Optional<Readings> vindicated() {
        if (vindicated.isEmpty()) {
            return Optional.empty();
        }
        Readings.Builder batch = new Readings.Builder(vindicated.size(), layout.dimension());
        vindicated.forEach(reading -> batch.add(reading.time, reading.id, reading.label, reading.state, 0));
        tally.add(Fate.ACCEPTED, -vindicated.size());
        vindicated.clear();
        return Optional.of(batch.build());
    }

    void rejectHeld() {
        held.forEach(this::reject);
        held.clear();
    }

    /** More voters than this move the time. */
    private int majority() {
        return Math.max(1, active / 2);
    }

    /** After more votes than this, the silent are no longer waited for. */
    private long patience() {
        return Math.min((long) GRACE * active, Math.max(SMALL_WAIT, (long) CROWD_GRACE * active));
    }

    private void record(int first, int count, double time) {
        int end = first + count;
        if (end > reached.length) {
            reached = Arrays.copyOf(reached, Math.max(end, 2 * reached.length));
        }
        if (count > 1 && voted.length() <= first) {
            Arrays.fill(reached, first, end, time);
            voters += count;
        } else {
            for (int particle = first; particle < end; particle++) {
                boolean again = voted.get(particle);
                reached[particle] = again ? Math.max(reached[particle], time) : time;
                voters += again ? 0 : 1;
                revoted |= again;
            }
        }
        voted.set(first, end);
        earliestVote = Math.min(earliestVote, time);
    }

    private void vote(int particle, double time) {
        record(particle, 1, time);
        if (voters > majority()) {
            advance();
        } else if (++votes > patience()) {
            if (voters > 1 || earliestVote <= now + horizon) {
                int left = voters;
                advance();
                active = left;
            } else {
                rejectHeld();
                newBallot();
            }
        }
    }

    private void advance() {
        now = revoted
                ? voted.stream()
                        .mapToDouble(particle -> reached[particle])
                        .min()
                        .orElseThrow()
                : earliestVote;
        if (now - countedAt > 2 * layout.maxGap()) {
            active = seen.cardinality();
            seen.clear();
            countedAt = now;
        }
        held.removeIf(this::isDecided);
        newBallot();
    }

    /** A reading is refuted only by a ballot whose every vote came after it. */
    private boolean isDecided(Held reading) {
        if (reading.time <= now + horizon) {
            vindicated.add(reading);
        } else if (reading.ballot < ballot) {
            reject(reading);
        } else {
            return false;
        }
        return true;
    }

    private void reject(Held reading) {
        knownAhead.set(reading.particle);
        tally.add(Fate.ACCEPTED, -1);
        tally.refuse(Fate.AHEAD, reading.time, reading.label, reading.state[0], now);
    }

    private void newBallot() {
        voters = 0;
        revoted = false;
        voted.clear();
        votes = 0;
        earliestVote = Double.POSITIVE_INFINITY;
        ballot++;
    }
}
