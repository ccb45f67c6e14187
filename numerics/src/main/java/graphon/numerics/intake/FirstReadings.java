package graphon.numerics.intake;

import java.util.Arrays;
import java.util.Optional;

/**
 * Holds a run's first readings, in order and without repeats, until there are enough for a {@link Survey}: about two for
 * each particle and a thousand more. It stops at the same reading however they are batched.
 */
final class FirstReadings {
    private static final int EXTRA_READINGS = 1024;
    private static final int PATIENCE = 1 << 20;

    private final Model model;
    private final int dimension;
    private final Counts.Tally tally;
    private final Roster roster = new Roster();
    private final WaitingRoom room;
    private int extra = EXTRA_READINGS;
    private Optional<Survey> settled = Optional.empty();

    FirstReadings(Model model, int dimension, Counts.Tally tally) {
        this.model = model;
        this.dimension = dimension;
        this.tally = tally;
        room = new WaitingRoom(dimension);
    }

    record Saved(Roster.Saved roster, WaitingRoom.Saved room, int extra) {}

    Saved save() {
        return new Saved(roster.save(), room.save(), extra);
    }

    void restore(Saved saved) {
        roster.restore(saved.roster);
        room.restore(saved.room);
        extra = saved.extra;
    }

    /** Takes readings from the start of a batch until there are enough, and returns how many it took. */
    int take(Readings batch, int mostParticles) {
        int row = 0;
        while (row < batch.size() && settled.isEmpty()) {
            for (int end = Math.min(batch.size(), row + missing()); row < end; row++) {
                int particle = roster.admit(batch, row, this::isInRange, mostParticles, tally);
                if (particle >= 0) {
                    int alike = roster.follow(batch, row, end - row - 1);
                    room.add(batch.time()[row], particle, 1 + alike, batch.state(), row * dimension);
                    row += alike;
                }
            }
            room.count(tally, roster::label);
            if (missing() == 0) {
                settled = Optional.of(survey()).filter(survey -> survey.showsCoupledMovement() || extra >= PATIENCE);
                extra *= 2;
            }
        }
        return row;
    }

    /** The survey, once there are enough readings for it. */
    Optional<Survey> settled() {
        return settled;
    }

    Survey survey() {
        Survey survey = new Survey(model, dimension, roster.labels());
        room.forEach((time, first, count, states, offset) -> {
            for (int k = 0; k < count; k++) {
                survey.see(first + k, time, states, offset + k * dimension);
            }
        });
        return survey;
    }

    /** The time of each particle's first reading. */
    double[] firstTimes() {
        double[] times = new double[roster.size()];
        Arrays.fill(times, Double.POSITIVE_INFINITY);
        room.forEach((time, first, count, states, offset) -> {
            for (int particle = first; particle < first + count; particle++) {
                times[particle] = Math.min(times[particle], time);
            }
        });
        return times;
    }

    /** All of them, in order of time. They no longer count as accepted. */
    Readings drain() {
        Readings.Builder all = new Readings.Builder(room.size(), dimension);
        room.forEach((time, first, count, states, offset) -> {
            for (int k = 0; k < count; k++) {
                all.add(time, roster.id(first + k), roster.label(first + k), states, offset + k * dimension);
            }
        });
        tally.add(Fate.ACCEPTED, -room.size());
        return all.build();
    }

    Roster roster() {
        return roster;
    }

    int size() {
        return room.size();
    }

    private int missing() {
        return extra + 2 * roster.size() - room.size();
    }

    /** A ring's end is not known before the layout. */
    private boolean isInRange(double label) {
        return model.labels().isEmpty()
                || model.topology() == Topology.RING
                || model.labels().get().range().contains(label);
    }
}
