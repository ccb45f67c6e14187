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
    private static final double FURTHEST = 4;
    private static final PlainForces STRAIGHT = new PlainForces(false);
    private static final PlainForces WRAPPED = new PlainForces(true);

    private final float[] table = new float[(CELLS + 1) * COUNT];

    private PlainForces(boolean wraps) {
        for (int node = 0; node <= CELLS; node++) {
            double s = FURTHEST * (2.0 * node / CELLS - 1);
            table[node * COUNT] = (float) (wraps ? Math.sin(Math.PI * s) : s);
            table[node * COUNT + 1] = (float) (wraps ? Math.sin(2 * Math.PI * s) : s * Math.exp(-2.5 * s * s));
            table[node * COUNT + 2] = (float) (wraps ? Math.sin(3 * Math.PI * s) : s * Math.exp(-10 * s * s));
        }
    }

    static PlainForces of(Wrap wrap) {
        return wrap.wraps() ? WRAPPED : STRAIGHT;
    }

    /** Adds each force at s, times a weight, to consecutive entries. */
    public void add(double s, float weight, float[] sums, int at) {
        double position = (s + FURTHEST) * (CELLS / 2.0 / FURTHEST);
        int cell = Math.max(0, Math.min(CELLS - 1, (int) position));
        float t = (float) (position - cell);
        for (int k = 0; k < COUNT; k++) {
            float left = table[cell * COUNT + k];
            sums[at + k] += weight * (left + t * (table[(cell + 1) * COUNT + k] - left));
        }
    }

    public double[] values(double s) {
        float[] values = new float[COUNT];
        add(s, 1, values, 0);
        return IntStream.range(0, COUNT).mapToDouble(k -> values[k]).toArray();
    }
}
