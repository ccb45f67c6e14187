package graphon.numerics.intake;

/**
 * Turns the readings of a fixed set of particles into observations. A reading becomes final when its particle's next
 * one is known, or when the longest allowed gap has passed without one. Memory: a few readings for each particle.
 */
public final class Cohort {
    private final Layout layout;
    private final int capacity;
    private final Counts.Tally tally = new Counts.Tally();
    private final WaitingRoom room;
    private Observations open;
    private Observations spare;
    private Tracks tracks;
    private long run;
    private int firstParticle;
    private long emitted;

    /** Cohort {@code c} owns the particles numbered from {@code c * capacity}. */
    public Cohort(Layout layout, int capacity) {
        this.layout = layout;
        this.capacity = capacity;
        tracks = new Tracks(layout, new double[0]);
        room = new WaitingRoom(layout.dimension(), member -> layout.labels().label(tracks.place(member)));
        open = new Observations(0, layout.dimension());
        spare = Observations.none(layout.dimension());
    }

    /** All that a cohort holds. */
    public record Saved(long run, long emitted, double[] tracks, WaitingRoom.Saved room, Observations open) {}

    public Saved save() {
        return new Saved(run, emitted, tracks.save(), room.save(), open.copy());
    }

    public static Cohort restored(Layout layout, int capacity, Saved saved) {
        Cohort cohort = new Cohort(layout, capacity);
        cohort.run = saved.run;
        cohort.emitted = saved.emitted;
        cohort.tracks = new Tracks(layout, saved.tracks);
        cohort.room.restore(saved.room);
        cohort.open.append(saved.open, 0, saved.open.size());
        return cohort;
    }

    public Observed observe(Arrivals arrivals) {
        firstParticle = arrivals.cohort() * capacity;
        if (arrivals.run() != run) {
            run = arrivals.run();
            tracks = new Tracks(layout, new double[0]);
        }
        Readings batch = arrivals.batch();
        for (int span = arrivals.from(); span < arrivals.to(); span++) {
            int member = arrivals.particle(span) - firstParticle;
            tracks.meet(member, arrivals.length(span), batch.label(), arrivals.row(span));
            room.add(member, arrivals.length(span), batch.time(), batch.state(), arrivals.row(span));
        }
        room.count(tally);
        Observations finished = finish(follow(room.before(arrivals.watermark())), arrivals.watermark());
        emitted += finished.size();
        double pending = open.size() > 0 ? open.time[0] : room.oldest();
        return new Observed(arrivals.lane(), arrivals.cohort(), finished, pending, tally.drain());
    }

    /** Takes the room's first readings along their paths, and returns their observations. */
    private Observations follow(int count) {
        if (count == 0) {
            return Observations.none(open.dimension);
        }
        Observations fresh = spare.reusedFor(count);
        for (int waiting = 0; waiting < count; waiting++) {
            follow(room.member(waiting), room.time(waiting), room.states(), waiting * open.dimension, fresh);
        }
        room.release(count);
        return fresh;
    }

    private void follow(int member, double time, double[] states, int offset, Observations fresh) {
        Tracks.Finding finding = tracks.advance(member, time, states, offset);
        if (finding == Tracks.Finding.WILD) {
            tally.add(Fate.SET_ASIDE, 1);
            return;
        }
        if (finding == Tracks.Finding.JUMPS) {
            tally.add(Fate.JUMPED, 1);
        }
        int at = fresh.add(
                firstParticle + member, time, tracks.place(member), tracks.weight(member), time + layout.maxGap());
        fresh.setState(at, states, offset, layout.wrap());
        long earlier = tracks.replaceEntry(member, emitted + open.size() + at) - emitted;
        if (earlier >= 0) {
            Observations holder = earlier < open.size() ? open : fresh;
            int start = (int) (earlier < open.size() ? earlier : earlier - open.size());
            holder.until[start] = time < holder.until[start] ? time : holder.until[start];
            if (finding == Tracks.Finding.CONTINUES) {
                holder.link(start, fresh, at, layout.wrap());
                holder.weight[start] *= tracks.trust();
            }
        }
    }

    /** Adds to the open observations, and takes out those that are final. */
    private Observations finish(Observations fresh, double watermark) {
        // Where all particles keep step, the new ones take the old ones' place, and nothing is copied.
        if (fresh.size() > 0 && fresh.until[0] >= watermark && open.finalBefore(watermark) == open.size()) {
            spare = open;
            open = fresh;
            return spare;
        }
        if (fresh.size() > 0) {
            open.append(fresh, 0, fresh.size());
            fresh.spend();
            spare = fresh;
        }
        return open.take(open.finalBefore(watermark));
    }
}
