package graphon.numerics.frames;

/**
 * Who is in a frame that has just closed, or in a part of it, and where their states lie along each axis.
 *
 * @param states the readings, and the present states that were read before
 * @param next the time of the oldest reading that is in no frame yet, or infinity
 */
public record Roll(int readings, int present, int states, double[] low, double[] high, double[] mean, double next) {
    public Roll plus(Roll other) {
        double[] lows = new double[low.length];
        double[] highs = new double[low.length];
        double[] means = new double[low.length];
        double share = other.states / Math.max(1.0, states + other.states);
        for (int axis = 0; axis < low.length; axis++) {
            lows[axis] = Math.min(low[axis], other.low[axis]);
            highs[axis] = Math.max(high[axis], other.high[axis]);
            means[axis] = (1 - share) * mean[axis] + share * other.mean[axis];
        }
        return new Roll(
                readings + other.readings,
                present + other.present,
                states + other.states,
                lows,
                highs,
                means,
                Math.min(next, other.next));
    }
}
