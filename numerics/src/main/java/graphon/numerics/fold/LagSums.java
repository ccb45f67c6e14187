package graphon.numerics.fold;

import graphon.numerics.basis.LagBasis;

/** Adds the pulls from one lag to the sums of the {@link LagBasis#WIDTH} functions that are not zero there. */
final class LagSums {
    private LagSums() {}

    static void add(float[] pulls, LagBasis lag, int cell, float[][] sums, int from, int to) {
        float[] first = sums[lag.first(cell)];
        float[] second = sums[lag.first(cell) + 1];
        float[] third = sums[lag.first(cell) + 2];
        float onFirst = lag.weight(cell, 0);
        float onSecond = lag.weight(cell, 1);
        float onThird = lag.weight(cell, 2);
        for (int k = from; k < to; k++) {
            float pull = pulls[k];
            first[k] += onFirst * pull;
            second[k] += onSecond * pull;
            third[k] += onThird * pull;
        }
    }
}
