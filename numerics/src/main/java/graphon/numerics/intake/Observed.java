package graphon.numerics.intake;

/**
 * What a cohort gives back for its {@link Arrivals}.
 *
 * @param observations those that have become final, in order of time. The cohort writes over them once a {@link Framer} has used them
 * @param pending the time of the oldest reading that the cohort still holds, or infinity
 */
public record Observed(int lane, int cohort, Observations observations, double pending, Counts counts) {}
