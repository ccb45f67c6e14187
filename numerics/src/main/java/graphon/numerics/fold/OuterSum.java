package graphon.numerics.fold;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * sums[a] = Σ scale · left[a] · right, in floats. This is the hot loop. It adds six pairs of rows at a time: six fused terms
 * are the most that the JIT vectorises, and a seventh makes it six times slower. Cost: one multiplication for each entry
 * of the sums and pair, less those of zeros on the left.
 */
final class OuterSum {
    /**
     * A sum's entries begin here. A vectorised loop takes one turn alone and then whole aligned vectors, which this start
     * and {@link #padded} leave it.
     */
    static final int START = 11;

    private static final int GROUP = 6;
    private static final int VECTOR = 16;
    private static final int STRIDE = VECTOR / 2;

    /** Without the processor's instruction, {@link Math#fma} is thousands of times slower. */
    private static final boolean CAN_FUSE = canFuse();

    private final boolean fused;
    private final float[][] left;
    private final float[][] right;
    private final float[][] sums;

    /** By a: zero only if that entry of all the waiting left rows is. */
    private final float[] sizes;

    private final int[] wanted;
    private int waiting;

    /** Of the right rows, sum {@code a} takes the first {@code length(a)} entries. No sum is longer than the last. */
    OuterSum(int count, IntUnaryOperator length) {
        this(count, length, CAN_FUSE);
    }

    OuterSum(int count, IntUnaryOperator length, boolean fused) {
        this.fused = fused;
        sizes = new float[count];
        wanted = new int[count];
        left = new float[GROUP][count];
        sums = new float[count][];
        // Made one after another, and with these lengths, the rows are all aligned alike.
        right = new float[GROUP][padded(length.applyAsInt(count - 1))];
        for (int a = 0; a < count; a++) {
            sums[a] = new float[padded(length.applyAsInt(a))];
        }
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

    void add(float scale, float[] leftRow, float[] rightRow) {
        float[] scaled = left[waiting];
        for (int a = 0; a < scaled.length; a++) {
            float entry = scale * leftRow[a];
            scaled[a] = entry;
            sizes[a] += Math.abs(entry);
        }
        System.arraycopy(rightRow, 0, right[waiting], START, rightRow.length);
        if (++waiting == GROUP) {
            addWaiting();
        }
    }

    /** Its own arrays, in which what lies beyond a sum's length means nothing. */
    float[][] sums() {
        for (; waiting < GROUP; waiting++) {
            Arrays.fill(left[waiting], 0);
        }
        addWaiting();
        return sums;
    }

    private void addWaiting() {
        int from = firstToAdd();
        float[] l0 = left[0];
        float[] l1 = left[1];
        float[] l2 = left[2];
        float[] l3 = left[3];
        float[] l4 = left[4];
        float[] l5 = left[5];
        for (int k = 0, count = findWanted(); k < count; k++) {
            int a = wanted[k];
            if (fused) {
                addFused(sums[a], l0[a], l1[a], l2[a], l3[a], l4[a], l5[a], from);
            } else {
                addInTurn(a, from);
            }
        }
        Arrays.fill(sizes, 0);
        waiting = 0;
    }

    /** Lists the sums that gain anything, with no branch to be mispredicted, and returns their count. */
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

    private void addInTurn(int a, int from) {
        for (int pair = 0; pair < GROUP; pair++) {
            Rows.addScaled(sums[a], left[pair][a], right[pair], from, sums[a].length);
        }
    }
}
