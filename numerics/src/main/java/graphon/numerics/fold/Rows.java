package graphon.numerics.fold;

/** Adds rows of floats, in the loop shapes that the JIT vectorises. */
final class Rows {
    private Rows() {}

    static void addScaled(float[] sum, float scale, float[] row) {
        addScaled(sum, scale, row, 0, sum.length);
    }

    static void addScaled(float[] sum, float scale, float[] row, int from, int to) {
        for (int a = from; a < to; a++) {
            sum[a] += scale * row[a];
        }
    }

    /** Adds the first so many rows, each times its weight. Four at once share the sum's loads and stores. */
    static void addWeighted(float[] sum, double[] weights, float[][] rows, int count) {
        int done = 0;
        for (; done + 4 <= count; done += 4) {
            addFour(sum, weights, rows, done);
        }
        for (; done < count; done++) {
            addScaled(sum, (float) weights[done], rows[done]);
        }
    }

    private static void addFour(float[] sum, double[] weights, float[][] rows, int first) {
        float c0 = (float) weights[first];
        float c1 = (float) weights[first + 1];
        float c2 = (float) weights[first + 2];
        float c3 = (float) weights[first + 3];
        float[] r0 = rows[first];
        float[] r1 = rows[first + 1];
        float[] r2 = rows[first + 2];
        float[] r3 = rows[first + 3];
        for (int a = 0; a < sum.length; a++) {
            sum[a] += c0 * r0[a] + c1 * r1[a] + c2 * r2[a] + c3 * r3[a];
        }
    }
}
