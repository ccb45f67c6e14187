package graphon.numerics.fold;

import graphon.numerics.basis.LagBasis;
import java.util.Arrays;
import java.util.Objects;

/**
 * R_l = Σ B_l(lag) · (the pulls from that lag), for many rows side by side, so that the sum is vectorised. Only the functions
 * up to the longest lag are touched, which in the middle of a line leaves out a third. It is for one thread.
 */
final class LagSums {
    private final LagBasis lag;
    private final int entries;
    private final int forces;
    /** By l, then as the pulls are. */
    private final float[][] sums;

    private int reached;
    private int from;
    private int to;

    /** A row has so many entries. Those past the number of forces belong to the first forces again. */
    LagSums(LagBasis lag, int length, int entries, int forces) {
        this.lag = lag;
        this.entries = entries;
        this.forces = forces;
        // The loop narrows its bounds to a char, as OuterSum does.
        Objects.checkIndex(length, Character.MAX_VALUE);
        sums = new float[lag.count()][length];
    }

    /** Starts again, for the pulls' entries from one up to another. */
    void begin(int first, int end) {
        reached = 0;
        from = first;
        to = end;
    }

    void add(float[] pulls, int cell) {
        for (; reached < lag.first(cell) + LagBasis.WIDTH; reached++) {
            Arrays.fill(sums[reached], from, to, 0);
        }
        spread(pulls, cell);
    }

    private void spread(float[] pulls, int cell) {
        float[] first = sums[lag.first(cell)];
        float[] second = sums[lag.first(cell) + 1];
        float[] third = sums[lag.first(cell) + 2];
        float onFirst = lag.weight(cell, 0);
        float onSecond = lag.weight(cell, 1);
        float onThird = lag.weight(cell, 2);
        for (int k = (char) from, end = (char) to; k < end; k++) {
            float pull = pulls[k];
            first[k] += onFirst * pull;
            second[k] += onSecond * pull;
            third[k] += onThird * pull;
        }
    }

    /** Writes a row's pair columns from the entries that begin at one, and makes its other columns zero. */
    void write(int first, float[] row) {
        for (int l = 0; l < reached; l++) {
            System.arraycopy(sums[l], first, row, l * forces, forces);
        }
        for (int m = forces; m < entries; m++) {
            for (int l = 0; l < reached; l++) {
                row[l * forces + m - forces] += sums[l][first + m];
            }
        }
        Arrays.fill(row, reached * forces, row.length, 0);
    }
}
