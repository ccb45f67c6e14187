package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.List;

/**
 * Turns the readings of a fixed set of particles into steps. A reading becomes final when its particle's next one is known,
 * or when the longest allowed gap has passed without one. Memory: a few readings for each particle.
 */
public final class Cohort {
    private final Layout layout;
    private final int capacity;
    private final WaitingRoom room;
    private final List<Sheet> sheets = new ArrayList<>();

    /** The readings that have left the room, in order of time, from the oldest that is not yet final. */
    private final SpanQueue followed = new SpanQueue(0);

    private List<Rank> unsent = List.of();
    private Tracks tracks;
    private long run;

    /** Cohort {@code c} owns the particles numbered from {@code c * capacity}. */
    public Cohort(Layout layout, int capacity) {
        this.layout = layout;
        this.capacity = capacity;
        tracks = new Tracks(layout, Tracks.Saved.NONE);
        room = new WaitingRoom(layout.dimension());
    }

    /** All that a cohort holds. */
    public record Saved(Tracks.Saved tracks, WaitingRoom.Saved room, Observations unsent, long run) {
        static Class<CohortVersion1> earlier() {
            return CohortVersion1.class;
        }
    }

    public Saved save() {
        return new Saved(tracks.save(), room.save(), Observations.of(unsent, layout.dimension()), run);
    }

    public static Cohort restored(Layout layout, int capacity, Saved saved) {
        Cohort cohort = new Cohort(layout, capacity);
        cohort.run = saved.run;
        cohort.tracks = new Tracks(layout, saved.tracks);
        cohort.room.restore(saved.room);
        cohort.unsent = saved.unsent.ranks();
        for (int member : cohort.tracks.openByTime()) {
            cohort.followed.add(cohort.tracks.openTime(member), member, 1, Tracks.Saved.NONE.tracks(), 0);
        }
        return cohort;
    }

    public Observed observe(Arrivals arrivals) {
        if (arrivals.run() != run) {
            run = arrivals.run();
            tracks = new Tracks(layout, Tracks.Saved.NONE);
        }
        int firstParticle = arrivals.cohort() * capacity;
        Counts.Tally tally = new Counts.Tally();
        admit(arrivals, firstParticle, tally);

        RankWriter finished = new RankWriter(layout.dimension(), firstParticle, sheets);
        finished.expect(room.before(arrivals.watermark()));
        room.release(arrivals.watermark(), (time, member, count, states, offset) -> {
            tracks.follow(time, member, count, states, offset, finished, tally);
            followed.add(time, member, count, states, offset);
        });
        expire(arrivals.watermark(), finished);

        List<Rank> ranks = finished.finish();
        if (!unsent.isEmpty()) {
            ranks.addAll(0, unsent);
            unsent = List.of();
        }
        double pending = Math.min(followed.oldest(), room.oldest());
        return new Observed(arrivals.lane(), arrivals.cohort(), ranks, Rank.oldest(ranks), pending, tally.counts());
    }

    private void admit(Arrivals arrivals, int firstParticle, Counts.Tally tally) {
        Readings batch = arrivals.batch();
        for (int span = arrivals.from(); span < arrivals.to(); span++) {
            int member = arrivals.particle(span) - firstParticle;
            int row = arrivals.row(span);
            tracks.meet(member, arrivals.length(span), batch.label(), row);
            room.add(batch.time()[row], member, arrivals.length(span), batch.state(), row * batch.dimension());
        }
        room.count(tally, member -> layout.labels().label(tracks.place(member)));
    }

    /** Finishes the readings that can have no sequel, and forgets those before the oldest that still can. */
    private void expire(double watermark, RankWriter finished) {
        for (; !followed.isEmpty(); followed.removeFirst()) {
            int span = followed.first();
            double time = followed.time(span);
            followed.shortenFirst(tracks.beforeOpen(time, followed.member(span), followed.length(span)));
            if (followed.length(span) > 0 && time + layout.maxGap() >= watermark) {
                return;
            }
            finished.expect(followed.length(span));
            tracks.end(time, followed.member(span), followed.length(span), finished);
        }
    }
}
