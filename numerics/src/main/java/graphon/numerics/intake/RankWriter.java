package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a cohort's finished readings into ranks that are as long as can be, on sheets that it uses again and again. */
final class RankWriter {
    /** A smaller sheet is cheaper to make than to keep. */
    private static final int WORTH_KEEPING = 256;

    private static final int MOST_KEPT = 4;

    private final int dimension;
    private final int firstParticle;
    private final List<Sheet> kept;
    private final List<Rank> ranks = new ArrayList<>(2);
    private @Nullable Sheet sheet;
    private int expected;
    private int from;
    private int to;
    private int nextMember;
    private double time;
    private double until;
    private float duration;
    private float priorDuration;

    /** {@code kept} are the cohort's earlier sheets. */
    RankWriter(int dimension, int firstParticle, List<Sheet> kept) {
        this.dimension = dimension;
        this.firstParticle = firstParticle;
        this.kept = kept;
    }

    /** About so many more entries will come. */
    void expect(int entries) {
        expected = entries;
    }

    /** A sheet with room for so many entries, from {@link #next} on. */
    Sheet room(int entries) {
        if (sheet == null || to + entries > sheet.capacity()) {
            endRank();
            sheet = sheetFor(Math.max(entries, expected));
            from = 0;
            to = 0;
        }
        return sheet;
    }

    int next() {
        return to;
    }

    /** Takes the entries that have just been written, of consecutive members. */
    void add(int member, int count, double when, double heldUntil, float length, float priorLength) {
        if (member != nextMember
                || when != time
                || heldUntil != until
                || length != duration
                || priorLength != priorDuration) {
            endRank();
            time = when;
            until = heldUntil;
            duration = length;
            priorDuration = priorLength;
        }
        nextMember = member + count;
        to += count;
        expected -= count;
    }

    List<Rank> finish() {
        endRank();
        return ranks;
    }

    private void endRank() {
        if (sheet != null && to > from) {
            sheet.holdRank();
            ranks.add(new Rank(
                    sheet, from, to, firstParticle + nextMember - (to - from), time, until, duration, priorDuration));
            from = to;
        }
    }

    private Sheet sheetFor(int entries) {
        if (entries < WORTH_KEEPING) {
            return new Sheet(entries, dimension);
        }
        for (Sheet old : kept) {
            if (old.capacity() >= entries && old.capacity() <= 2L * entries && old.reclaim()) {
                return old;
            }
        }
        if (kept.size() == MOST_KEPT) {
            kept.remove(0);
        }
        Sheet fresh = new Sheet(entries, dimension);
        kept.add(fresh);
        return fresh;
    }
}
