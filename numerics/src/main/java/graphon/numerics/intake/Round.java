package graphon.numerics.intake;

import java.util.List;

/**
 * Readings of one run, judged and routed.
 *
 * @param lane runs that are open at once have different lanes, each with its own cohorts and frames
 * @param arrivals in order of cohort
 * @param watermark no reading of the run before this time will follow
 */
public record Round(Layout layout, int lane, long run, List<Arrivals> arrivals, double watermark) {}
