package graphon.numerics.basis;

import graphon.numerics.intake.Wrap;
import java.util.stream.IntStream;

/**
 * Three odd forces whose combinations resemble most pair forces: for the sums that cannot afford a full
 * {@link ForceBasis}. Their argument is in units of that basis's reach.
 */
public final class PlainForces {
    public static final int COUNT = 3;

    private static final int CELLS = 2048;
    private static final float FURTHEST = 4;
    private static final PlainForces STRAIGHT = new PlainForces(false);
    private static final PlainForces WRAPPED = new PlainForces(true);

    /** By cell and force: its line's value at zero, and its slope. */
    private final float[] lines = new float[2 * CELLS * COUNT];

    private PlainForces(boolean wraps) {
        double width = 2 * FURTHEST / CELLS;
        for (int at = 0; at < CELLS * COUNT; at++) {
            int cell = at / COUNT;
            double start = cell * width - FURTHEST;
            double value = force(at % COUNT, start, wraps);
            double slope = (force(at % COUNT, start + width, wraps) - value) / width;
            lines[2 * at] = (float) (value - slope * start);
            lines[2 * at + 1] = (float) slope;
        }
    }

    private static double force(int k, double s, boolean wraps) {
        return wraps ? Math.sin((k + 1) * Math.PI * s) : s * Math.exp(-2.5 * k * k * s * s);
    }

    static PlainForces of(Wrap wrap) {
        return wrap.wraps() ? WRAPPED : STRAIGHT;
    }

    /** Adds each force at s, times a weight, to consecutive entries. */
    public void add(float s, float weight, float[] sums, int first) {
        int at = 2 * COUNT * Math.max(0, Math.min(CELLS - 1, (int) (s * (CELLS / 2f / FURTHEST) + CELLS / 2f)));
        sums[first] += weight * (lines[at] + s * lines[at + 1]);
        sums[first + 1] += weight * (lines[at + 2] + s * lines[at + 3]);
        sums[first + 2] += weight * (lines[at + 4] + s * lines[at + 5]);
    }

    public double[] values(double s) {
        float[] values = new float[COUNT];
        add((float) s, 1, values, 0);
        return IntStream.range(0, COUNT).mapToDouble(k -> values[k]).toArray();
    }
}
