package graphon.numerics.intake;

import java.util.List;

/**
 * What became of one batch, or of a flush, on the way in.
 *
 * @param counts of the readings that went to no cohort. One that is held back counts as accepted meanwhile, and is
 *     taken off again when it moves on.
 */
public record Admission(List<Round> rounds, Counts counts) {}
