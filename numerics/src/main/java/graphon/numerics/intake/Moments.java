package graphon.numerics.intake;

import graphon.numerics.Interval;

/**
 * Where one coordinate of a frame's states lies.
 *
 * @param deviation the mean distance from the mean, each distance capped at four times the uncapped mean so that a few
 *     far states do not matter
 */
public record Moments(Interval range, double mean, double deviation) {
    public static final double CAP = 4;

    /** The range of the states that are within so many deviations of the mean. */
    public Interval bulk(double deviations) {
        return new Interval(range.clamp(mean - deviations * deviation), range.clamp(mean + deviations * deviation));
    }
}
