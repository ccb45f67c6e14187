package graphon.numerics.fold;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums outer products, Σ scale · left · rightᵀ, in an {@link OuterSum} whose floats spill into a total before their rounding
 * adds up. Cost: size² / 2 multiplications a row for the lower triangle.
 */
final class Products {
    private static final int SPILL_AFTER = 1032;

    private final int size;
    private final boolean symmetric;
    private final float[] @Nullable [] total;
    private @Nullable OuterSum recent;
    private int rows;

    /** With {@code symmetric}, the caller vouches that the whole sum is, and only its lower triangle is made. */
    Products(int size, boolean symmetric) {
        this.size = size;
        this.symmetric = symmetric;
        total = new float[size][];
    }

    private int length(int a) {
        return symmetric ? a + 1 : size;
    }

    void add(double scale, float[] leftRow, float[] rightRow) {
        if (recent == null) {
            recent = new OuterSum(size, this::length);
        }
        recent.add((float) scale, leftRow, rightRow);
        if (++rows % SPILL_AFTER == 0) {
            spill(recent.sums());
        }
    }

    /** Ends the sum, and begins another. */
    Sums finish() {
        float[][] sums = new float[size][];
        float[][] parts = recent == null ? null : recent.sums();
        for (int a = 0; a < size; a++) {
            sums[a] = parts == null ? Sums.zeros(length(a)) : drain(a, parts[a]);
        }
        rows = 0;
        return new Sums(sums);
    }

    private float[] drain(int a, float[] part) {
        float[] spilt = total[a];
        if (spilt != null) {
            Rows.addScaled(part, 1, spilt);
            total[a] = null;
        }
        float[] zeros = Sums.zeros(length(a));
        int end = OuterSum.START + zeros.length;
        float[] sum = Arrays.equals(part, OuterSum.START, end, zeros, 0, zeros.length)
                ? zeros
                : Arrays.copyOfRange(part, OuterSum.START, end);
        Arrays.fill(part, 0);
        return sum;
    }

    private void spill(float[][] parts) {
        for (int a = 0; a < size; a++) {
            float[] to = total[a] == null ? new float[parts[a].length] : total[a];
            Rows.addScaled(to, 1, parts[a]);
            total[a] = to;
            Arrays.fill(parts[a], 0);
        }
    }
}
