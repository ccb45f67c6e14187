package graphon.numerics.intake;

/**
 * One cohort's share of a batch: the readings {@code rows[from .. to)}, of the particles numbered
 * {@code particles[from .. to)}.
 *
 * @param watermark no reading before this time will follow
 */
public record Arrivals(
        int lane,
        long run,
        int cohort,
        Readings batch,
        int[] rows,
        int[] particles,
        int from,
        int to,
        double watermark) {}
