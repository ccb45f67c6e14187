package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Readings of consecutive particles that keep step: they were read at one time, and their steps begin and end together.
 * They are the sheet's entries {@code from} up to {@code to}.
 *
 * @param particle the number of the first
 * @param until the states stand for their particles up to this time
 * @param duration the length of the steps that start here, or zero where the readings start none
 * @param priorDuration the length of the steps that end here, or zero where the paths begin
 */
public record Rank(
        Sheet sheet, int from, int to, int particle, double time, double until, float duration, float priorDuration) {
    private static final int SHORT = 16;

    /** By time, and then by particle. */
    public static final Comparator<Rank> ORDER =
            (a, b) -> a.time < b.time ? -1 : a.time > b.time ? 1 : Integer.compare(a.particle, b.particle);

    /** The number of readings in some ranks. */
    public static int total(List<Rank> ranks) {
        int total = 0;
        for (Rank rank : ranks) {
            total += rank.size();
        }
        return total;
    }

    /** The earliest time of some ranks, or infinity. */
    public static double oldest(List<Rank> ranks) {
        double oldest = Double.POSITIVE_INFINITY;
        for (Rank rank : ranks) {
            oldest = Math.min(oldest, rank.time);
        }
        return oldest;
    }

    /** The same readings, with short ranks that keep step copied into long ones, and released. */
    public static List<Rank> joined(List<Rank> ranks) {
        List<Rank> joined = new ArrayList<>();
        for (int from = 0, to = 1; from < ranks.size(); to++) {
            if (to == ranks.size() || !ranks.get(to - 1).isShortAndBefore(ranks.get(to))) {
                joined.add(to == from + 1 ? ranks.get(from) : copyOf(ranks.subList(from, to)));
                from = to;
            }
        }
        return joined;
    }

    private boolean isShortAndBefore(Rank next) {
        return size() + next.size() <= SHORT
                && next.particle == particle + size()
                && next.time == time
                && next.until == until
                && next.duration == duration
                && next.priorDuration == priorDuration;
    }

    private static Rank copyOf(List<Rank> parts) {
        Rank first = parts.get(0);
        Rank last = parts.getLast();
        Sheet sheet = new Sheet(last.particle + last.size() - first.particle, first.sheet.dimension);
        for (Rank part : parts) {
            sheet.copy(part.sheet, part.from, part.to, part.particle - first.particle);
            part.sheet.releaseRank();
        }
        sheet.holdRank();
        return new Rank(
                sheet,
                0,
                sheet.capacity(),
                first.particle,
                first.time,
                first.until,
                first.duration,
                first.priorDuration);
    }

    public int size() {
        return to - from;
    }

    /** Cut where cohorts of a size end. */
    public List<Rank> byCohort(int cohortSize) {
        List<Rank> parts = new ArrayList<>();
        for (int done = 0, part; done < size(); done += part) {
            part = Math.min(size() - done, cohortSize - (particle + done) % cohortSize);
            parts.add(new Rank(
                    sheet, from + done, from + done + part, particle + done, time, until, duration, priorDuration));
        }
        return parts;
    }

    /** The first entry whose particle's number is a multiple of a stride. */
    public int firstOfEvery(int stride) {
        return from + (stride - particle % stride) % stride;
    }
}
