package graphon.numerics.fold;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.stream.Stream;

/**
 * A running average of each particle's earlier rows. Any earlier row is a valid instrument against reading error, but
 * the last one's own error makes up most of the estimate's variance; the average has a third as much.
 */
final class PastRows {
    private static final float NEWEST_SHARE = 0.3f;

    private final Int2ObjectOpenHashMap<float[][]> averages = new Int2ObjectOpenHashMap<>();

    void add(int particle, float[][] rows) {
        float[][] average = averages.get(particle);
        if (average == null) {
            averages.put(particle, Stream.of(rows).map(float[]::clone).toArray(float[][]::new));
            return;
        }
        for (int axis = 0; axis < rows.length; axis++) {
            Products.addScaled(average[axis], -NEWEST_SHARE, average[axis]);
            Products.addScaled(average[axis], NEWEST_SHARE, rows[axis]);
        }
    }

    /** False if the particle has no earlier row. */
    boolean write(int particle, float[][] out) {
        float[][] average = averages.get(particle);
        for (int axis = 0; average != null && axis < out.length; axis++) {
            System.arraycopy(average[axis], 0, out[axis], 0, out[axis].length);
        }
        return average != null;
    }
}
