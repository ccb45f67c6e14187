package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the readings of a fixed set of particles into observations. A reading becomes final when its particle's next
 * one is known, or when the longest allowed gap has passed without one. Memory: a few readings for each particle.
 */
public final class Cohort {
    private final Layout layout;
    private final int capacity;
    private final Counts.Tally tally = new Counts.Tally();
    private final WaitingRoom room;
    private final Observations open;
    private final List<@Nullable Track> tracks = new ArrayList<>();
    private long run;
    private int firstParticle;
    private long emitted;

    /** Cohort {@code c} owns the particles numbered from {@code c * capacity}. */
    public Cohort(Layout layout, int capacity) {
        this.layout = layout;
        this.capacity = capacity;
        room = new WaitingRoom(layout.dimension(), member -> layout.labels().label(track(member).place));
        open = new Observations(0, layout.dimension());
    }

    /** All that a cohort holds. {@code tracks} is not a number for a member that has had no reading. */
    public record Saved(long run, long emitted, double[] tracks, WaitingRoom.Saved room, Observations open) {}

    public Saved save() {
        double[] all = new double[tracks.size() * Track.width(layout)];
        Arrays.fill(all, Double.NaN);
        for (int member = 0; member < tracks.size(); member++) {
            if (tracks.get(member) != null) {
                track(member).save(all, member * Track.width(layout));
            }
        }
        Observations copy = new Observations(0, layout.dimension());
        copy.append(open, 0, open.size());
        return new Saved(run, emitted, all, room.save(), copy);
    }

    public static Cohort restored(Layout layout, int capacity, Saved saved) {
        Cohort cohort = new Cohort(layout, capacity);
        cohort.run = saved.run;
        cohort.emitted = saved.emitted;
        for (int at = 0; at < saved.tracks.length; at += Track.width(layout)) {
            cohort.tracks.add(Double.isNaN(saved.tracks[at]) ? null : Track.restored(saved.tracks, at, layout));
        }
        cohort.room.restore(saved.room);
        cohort.open.append(saved.open, 0, saved.open.size());
        return cohort;
    }

    public Observed observe(Arrivals arrivals) {
        firstParticle = arrivals.cohort() * capacity;
        if (arrivals.run() != run) {
            run = arrivals.run();
            tracks.clear();
        }
        Readings batch = arrivals.batch();
        for (int at = arrivals.from(); at < arrivals.to(); at++) {
            int row = arrivals.rows()[at];
            int member = arrivals.particles()[at] - firstParticle;
            while (member >= tracks.size()) {
                tracks.add(null);
            }
            if (tracks.get(member) == null) {
                tracks.set(member, new Track(layout.labels().place(batch.label()[row]), layout));
            }
            room.add(member, batch.time()[row], batch.state(), row * batch.dimension());
        }
        room.count(tally);
        room.release(arrivals.watermark(), this::follow);

        int done = 0;
        while (done < open.size() && open.until[done] < arrivals.watermark()) {
            done++;
        }
        emitted += done;
        Observations finished = open.take(done);
        double pending = open.size() > 0 ? open.time[0] : room.oldest();
        return new Observed(arrivals.lane(), arrivals.cohort(), finished, pending, tally.drain());
    }

    private Track track(int member) {
        return Objects.requireNonNull(tracks.get(member));
    }

    private void follow(int member, double time, double[] states, int offset) {
        Track track = track(member);

        Track.Finding finding = track.advance(time, states, offset, layout);
        if (finding == Track.Finding.WILD) {
            tally.add(Fate.SET_ASIDE, 1);
            return;
        }
        if (finding == Track.Finding.JUMPS) {
            tally.add(Fate.JUMPED, 1);
        }
        int at = open.extend();
        open.begin(at, firstParticle + member, time, track.place, track.weight(layout), time + layout.maxGap());
        for (int axis = 0; axis < open.dimension; axis++) {
            open.state[at * open.dimension + axis] = layout.wrap().state(states[offset + axis]);
        }
        if (track.entry >= emitted) {
            int start = (int) (track.entry - emitted);
            open.until[start] = Math.min(open.until[start], time);
            if (finding == Track.Finding.CONTINUES) {
                open.link(start, at, layout.wrap());
                open.weight[start] *= (float) track.trust();
            }
        }
        track.entry = emitted + at;
    }
}
