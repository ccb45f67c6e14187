package graphon.numerics.changes;

/**
 * A change of the coupling.
 *
 * @param block the number of the first block after it
 * @param detected the time of the newest frame when it was found
 * @param size the change in the pull between the particles, as a share of the larger pull before or after
 */
public record Change(long block, double time, double detected, double size) {}
