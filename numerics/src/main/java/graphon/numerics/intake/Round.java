package graphon.numerics.intake;

import java.util.List;

/**
 * One batch, judged and routed.
 *
 * @param watermark no reading before this time will follow
 * @param refused the readings that went to no cohort
 */
public record Round(Layout layout, List<Arrivals> arrivals, double watermark, Counts refused) {}
