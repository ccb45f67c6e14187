package graphon.numerics.intake;

import java.util.List;

/**
 * What a cohort gives back for its {@link Arrivals}.
 *
 * @param ranks the readings that have become final. The cohort writes over a sheet once all its ranks are released
 * @param oldest the time of the oldest of those, or infinity
 * @param pending the time of the oldest reading that the cohort still holds, or infinity
 */
public record Observed(int lane, int cohort, List<Rank> ranks, double oldest, double pending, Counts counts) {
    /** For a framer whose backlog has the ranks elsewhere. */
    public Observed withoutRanks() {
        return new Observed(lane, cohort, List.of(), oldest, pending, counts);
    }
}
