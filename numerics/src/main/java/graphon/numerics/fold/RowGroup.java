package graphon.numerics.fold;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/**
 * Six pairs of rows whose outer products are added together: sums[a] += Σ_k left_k[a] · right_k. This is the hot loop. Six
 * fused terms are the most that the JIT vectorises; a seventh makes it six times slower. Cost: one multiplication for
 * each entry of the sums and pair, less those of zeros on the left.
 */
final class RowGroup {
    static final int SIZE = 6;

    /**
     * A sum's entries begin here. A vectorised loop takes one turn alone and then whole aligned vectors, which this start
     * and {@link #padded} leave it.
     */
    static final int START = 11;

    private static final int VECTOR = 16;
    private static final int STRIDE = VECTOR / 2;

    /** Without the processor's instruction, {@link Math#fma} is thousands of times slower. */
    static final boolean CAN_FUSE = canFuse();

    private final float[][] left;
    private final float[][] right;

    /** By column: zero only if all the left rows are. */
    private final float[] sizes;

    private final int[] wanted;

    RowGroup(int columns) {
        left = new float[SIZE][columns];
        right = new float[SIZE][padded(columns)];
        sizes = new float[columns];
        wanted = new int[columns];
    }

    private static boolean canFuse() {
        try {
            return Boolean.parseBoolean(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption("UseFMA")
                    .getValue());
        } catch (RuntimeException | LinkageError otherKindOfJava) {
            return false;
        }
    }

    /** The length of the array for so many entries. */
    static int padded(int entries) {
        return START + 1 + (entries + VECTOR - 2) / VECTOR * VECTOR;
    }

    void set(int pair, float scale, float[] leftRow, float[] rightRow) {
        float[] scaled = left[pair];
        for (int a = 0; a < scaled.length; a++) {
            float entry = scale * leftRow[a];
            scaled[a] = entry;
            sizes[a] += Math.abs(entry);
        }
        System.arraycopy(rightRow, 0, right[pair], START, scaled.length);
    }

    void clear(int pair) {
        Arrays.fill(left[pair], 0);
    }

    /** Marks the sums that it adds to as used. */
    void addTo(float[][] sums, boolean[] used, boolean fused) {
        int from = firstToAdd();
        float[] l0 = left[0];
        float[] l1 = left[1];
        float[] l2 = left[2];
        float[] l3 = left[3];
        float[] l4 = left[4];
        float[] l5 = left[5];
        for (int k = 0, count = findWanted(); k < count; k++) {
            int a = wanted[k];
            used[a] = true;
            if (fused) {
                addFused(sums[a], l0[a], l1[a], l2[a], l3[a], l4[a], l5[a], from);
            } else {
                addInTurn(sums[a], a, from);
            }
        }
        Arrays.fill(sizes, 0);
    }

    /** Lists the columns that are not zero on the left, with no branch to be mispredicted, and returns their count. */
    private int findWanted() {
        int count = 0;
        for (int a = 0; a < sizes.length; a++) {
            wanted[count] = a;
            count += -Float.floatToRawIntBits(sizes[a]) >>> 31;
        }
        return count;
    }

    /** The shortest lags are zero in every row, where no two particles are so near. */
    private int firstToAdd() {
        int first = right[0].length - 1;
        for (float[] row : right) {
            int zeros = START;
            while (zeros < first && row[zeros] == 0) {
                zeros++;
            }
            first = zeros;
        }
        return first - (first - START) % STRIDE;
    }

    private void addFused(float[] sum, float c0, float c1, float c2, float c3, float c4, float c5, int from) {
        float[] r0 = right[0];
        float[] r1 = right[1];
        float[] r2 = right[2];
        float[] r3 = right[3];
        float[] r4 = right[4];
        float[] r5 = right[5];
        for (int b = from; b < sum.length; b++) {
            float half = Math.fma(c2, r2[b], Math.fma(c1, r1[b], c0 * r0[b]));
            sum[b] += Math.fma(c5, r5[b], Math.fma(c4, r4[b], Math.fma(c3, r3[b], half)));
        }
    }

    private void addInTurn(float[] sum, int a, int from) {
        for (int pair = 0; pair < SIZE; pair++) {
            Products.addScaled(sum, left[pair][a], right[pair], from, sum.length);
        }
    }
}
