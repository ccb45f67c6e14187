package graphon.numerics.intake;

import graphon.numerics.Interval;

/**
 * Where one coordinate of a frame's states lies.
 *
 * @param deviation the mean distance from the mean, each distance capped at four times the uncapped mean so that a few
 *     far states do not matter
 */
public record Moments(Interval range, double mean, double deviation) {
    private static final double CAP = 4;

    static Moments of(Observations states, int axis) {
        int end = states.size() * states.dimension;
        double origin = states.state[axis];
        double low = origin;
        double high = origin;
        double sum = 0;
        for (int at = axis; at < end; at += states.dimension) {
            double x = states.state[at];
            low = x < low ? x : low;
            high = x > high ? x : high;
            sum += x - origin;
        }
        double mean = origin + sum / states.size();
        double plain = cappedDeviation(states, axis, mean, Double.POSITIVE_INFINITY);
        return new Moments(new Interval(low, high), mean, cappedDeviation(states, axis, mean, CAP * plain));
    }

    /** The range of the states that are within so many deviations of the mean. */
    public Interval bulk(double deviations) {
        return new Interval(range.clamp(mean - deviations * deviation), range.clamp(mean + deviations * deviation));
    }

    private static double cappedDeviation(Observations states, int axis, double mean, double cap) {
        double sum = 0;
        for (int at = axis; at < states.size() * states.dimension; at += states.dimension) {
            double deviation = Math.abs(states.state[at] - mean);
            sum += deviation < cap ? deviation : cap;
        }
        return sum / states.size();
    }
}
