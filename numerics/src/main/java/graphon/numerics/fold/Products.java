package graphon.numerics.fold;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums outer products, Σ scale · left · rightᵀ, a {@link RowGroup} at a time and in floats, which spill into a total before
 * their rounding adds up. Cost: size² / 2 multiplications a row for the lower triangle.
 */
final class Products {
    /** So many groups wait, and are then added while the sums are in the processor's cache. */
    private static final int GROUPS = 3;

    private static final int SPILL_AFTER = 2048;

    private final int size;
    private final boolean symmetric;
    private float[][] recent = {};
    private final boolean[] used;
    private final float[] @Nullable [] total;
    private final RowGroup[] groups = new RowGroup[GROUPS];
    private int waiting;
    private int rows;

    /** With {@code symmetric}, the caller vouches that the whole sum is, and only its lower triangle is made. */
    Products(int size, boolean symmetric) {
        this.size = size;
        this.symmetric = symmetric;
        used = new boolean[size];
        total = new float[size][];
    }

    private int length(int a) {
        return symmetric ? a + 1 : size;
    }

    void add(double scale, float[] leftRow, float[] rightRow) {
        if (recent.length == 0) {
            makeRoom();
        }
        groups[waiting / RowGroup.SIZE].set(waiting % RowGroup.SIZE, (float) scale, leftRow, rightRow);
        if (++waiting == GROUPS * RowGroup.SIZE) {
            multiply();
        }
    }

    /** Ends the sum, and begins another. */
    Sums finish() {
        for (; waiting % RowGroup.SIZE > 0; waiting++) {
            groups[waiting / RowGroup.SIZE].clear(waiting % RowGroup.SIZE);
        }
        multiply();
        float[][] sums = new float[size][];
        for (int a = 0; a < size; a++) {
            sums[a] = used[a] ? drain(a) : Sums.zeros(length(a));
            used[a] = false;
        }
        rows = 0;
        return new Sums(sums);
    }

    private float[] drain(int a) {
        float[] spilt = total[a];
        if (spilt != null) {
            addScaled(recent[a], 1, spilt);
            total[a] = null;
        }
        float[] sum = Arrays.copyOfRange(recent[a], RowGroup.START, RowGroup.START + length(a));
        Arrays.fill(recent[a], 0);
        return sum;
    }

    static void addScaled(float[] sum, float scale, float[] row) {
        addScaled(sum, scale, row, 0, sum.length);
    }

    static void addScaled(float[] sum, float scale, float[] row, int from, int to) {
        for (int a = from; a < to; a++) {
            sum[a] += scale * row[a];
        }
    }

    private void multiply() {
        for (int group = 0; group < waiting / RowGroup.SIZE; group++) {
            groups[group].addTo(recent, used, RowGroup.CAN_FUSE);
        }
        rows += waiting;
        waiting = 0;
        if (rows >= SPILL_AFTER) {
            spill();
        }
    }

    /** Made one after another, and with these lengths, the rows are all aligned alike. */
    private void makeRoom() {
        Arrays.setAll(groups, group -> new RowGroup(size));
        recent = new float[size][];
        Arrays.setAll(recent, a -> new float[RowGroup.padded(length(a))]);
    }

    private void spill() {
        for (int a = 0; a < size; a++) {
            if (used[a]) {
                float[] to = total[a] == null ? new float[recent[a].length] : total[a];
                addScaled(to, 1, recent[a]);
                total[a] = to;
                Arrays.fill(recent[a], 0);
            }
        }
        rows = 0;
    }
}
