package graphon.numerics.intake;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Merges the cohorts' observations into frames, and closes a frame when no cohort can add to it. A frame opens at the
 * oldest reading left. With few particles it holds that instant alone, so each step sees its neighbours' latest states;
 * with many it holds most of a sampling step, so the cost of a frame is shared.
 */
public final class Framer {
    private static final double WIDTH_IN_STEPS = 0.75;

    private final Layout layout;
    private final List<Lane> lanes = new ArrayList<>();
    private final Copies copies = new Copies();
    private final Observations gathered;
    private @Nullable Frame previous;

    public Framer(Layout layout) {
        this.layout = layout;
        gathered = new Observations(0, layout.dimension());
    }

    public record Saved(List<SavedLane> cohorts, Copies.Saved copies, Optional<Frame> previous) {}

    record SavedLane(List<Observations> chunks, int cursor, double pending) {}

    public Saved save() {
        return new Saved(
                lanes.stream()
                        .map(lane -> new SavedLane(
                                lane.chunks.stream().map(Observations::copy).toList(), lane.cursor, lane.pending))
                        .toList(),
                copies.save(),
                Optional.ofNullable(previous));
    }

    public static Framer restored(Layout layout, Saved saved) {
        Framer framer = new Framer(layout);
        for (SavedLane cohort : saved.cohorts) {
            Lane lane = new Lane();
            lane.chunks.addAll(cohort.chunks);
            lane.cursor = cohort.cursor;
            lane.pending = cohort.pending;
            framer.lanes.add(lane);
        }
        framer.copies.restore(saved.copies);
        framer.previous = saved.previous.orElse(null);
        return framer;
    }

    /** Takes the cohorts' answers to one round, and returns the frames that are now closed. */
    public List<Frame> add(List<Observed> answers, double watermark) {
        for (Observed answer : answers) {
            while (lanes.size() <= answer.cohort()) {
                lanes.add(new Lane());
            }
            lanes.get(answer.cohort()).add(answer);
        }
        double settled = watermark;
        for (Lane lane : lanes) {
            settled = Math.min(settled, lane.pending);
        }
        List<Frame> closed = new ArrayList<>();
        while (true) {
            double start = Double.POSITIVE_INFINITY;
            for (Lane lane : lanes) {
                start = Math.min(start, lane.oldest());
            }
            boolean crowded = previous == null ? layout.particles() > Layout.FEW : previous.isCrowded();
            double end = crowded ? start + WIDTH_IN_STEPS * layout.step() : start;
            if (end >= settled) {
                return closed;
            }
            previous = close(start, end);
            closed.add(previous);
        }
    }

    private Frame close(double start, double end) {
        int size = 0;
        for (Lane lane : lanes) {
            size += lane.countUpTo(end);
        }
        gathered.reserve(size);
        double latest = start;
        for (Lane lane : lanes) {
            latest = Math.max(latest, lane.moveUpTo(end, gathered));
        }
        // One order for every cohort size, so that sums are rounded alike.
        gathered.sortByParticle();
        if (size <= Layout.FEW) {
            copies.silence(gathered);
        }
        Observations readings =
                gathered.frozen(previous == null ? Observations.none(layout.dimension()) : previous.readings());
        Observations present = new Observations(0, layout.dimension());
        if (previous != null) {
            keepStanding(previous.present(), Double.NEGATIVE_INFINITY, start, present);
            if (previous.readings() != previous.present()) {
                keepStanding(previous.readings(), previous.time(), start, present);
            }
        }
        if (present.size() == 0 && latest == start) {
            return Frame.of(start, readings, readings);
        }
        keepStanding(readings, Double.NEGATIVE_INFINITY, start, present);
        return Frame.of(start, readings, present);
    }

    /** Copies the states read after one time that stand for their particles at another. */
    private static void keepStanding(Observations source, double after, double now, Observations target) {
        if (source.until.length == 1 && source.until[0] <= now) {
            return;
        }
        int runStart = 0;
        for (int at = 0; at <= source.size(); at++) {
            if (at == source.size() || source.until(at) <= now || source.time(at) <= after || source.time(at) > now) {
                if (at > runStart) {
                    target.append(source, runStart, at);
                }
                runStart = at + 1;
            }
        }
    }

    /** One cohort's observations that are in no frame yet. */
    private static final class Lane {
        private final Deque<Observations> chunks = new ArrayDeque<>(2);
        private int cursor;
        private double pending = Double.POSITIVE_INFINITY;

        void add(Observed answer) {
            pending = answer.pending();
            if (answer.observations().size() > 0) {
                chunks.add(answer.observations());
            }
        }

        double oldest() {
            return chunks.isEmpty() ? Double.POSITIVE_INFINITY : chunks.element().time[cursor];
        }

        int countUpTo(double end) {
            int count = 0;
            int from = cursor;
            for (Observations chunk : chunks) {
                int to = endOfRun(chunk, from, end);
                count += to - from;
                if (to < chunk.size()) {
                    break;
                }
                from = 0;
            }
            return count;
        }

        /** Returns the time of the last that it moved. */
        double moveUpTo(double end, Observations target) {
            double latest = Double.NEGATIVE_INFINITY;
            while (oldest() <= end) {
                Observations chunk = chunks.element();
                int to = endOfRun(chunk, cursor, end);
                target.append(chunk, cursor, to);
                latest = chunk.time[to - 1];
                cursor = to;
                if (to == chunk.size()) {
                    chunks.remove().spend();
                    cursor = 0;
                }
            }
            return latest;
        }

        private static int endOfRun(Observations chunk, int from, double end) {
            int to = chunk.time[chunk.size() - 1] <= end ? chunk.size() : from;
            while (to < chunk.size() && chunk.time[to] <= end) {
                to++;
            }
            return to;
        }
    }
}
