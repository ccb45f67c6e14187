package graphon.numerics.fold;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * sums[a] = Σ scale · left[a] · right, in floats. This is the hot loop. It adds three pairs of rows to three sums at a
 * time, which needs the fewest loads of any tile that the JIT vectorises: with one more of either it is six times slower.
 * Cost: one multiplication for each entry of the sums and pair, less those of zeros on the left.
 */
final class OuterSum {
    /**
     * A sum's entries begin here. A vectorised loop takes one turn alone and then whole aligned vectors, which this start
     * and {@link #padded} leave it.
     */
    static final int START = 11;

    private static final int TILE = 3;

    /** As many right rows as stay in the first cache. */
    private static final int GROUP = 4 * TILE;

    /** A sum has room for one this much later, so that they can share a tile. */
    private static final int REACH = 16;

    private static final int VECTOR = 16;
    private static final int STRIDE = VECTOR / 2;

    /** Without the processor's instruction, {@link Math#fma} is thousands of times slower. */
    private static final boolean CAN_FUSE = canFuse();

    private final boolean fused;
    private final float[][] left;
    private final float[][] right;
    private final Tile[] tiles = new Tile[GROUP / TILE];
    private final float[][] sums;

    /** By a: where the sum's own entries end, once padded. */
    private final int[] ends;

    /** By a: zero only if that entry of all the waiting left rows is. */
    private final float[] sizes;

    private final int[] wanted;
    private int waiting;

    /** Three of the left and right rows. The hot loop is short, and fields are quicker to reach than entries. */
    private record Tile(float[] left0, float[] left1, float[] left2, float[] right0, float[] right1, float[] right2) {}

    /** Of the right rows, sum {@code a} takes the first {@code length(a)} entries. No sum is shorter than the one before. */
    OuterSum(int count, IntUnaryOperator length) {
        this(count, length, CAN_FUSE);
    }

    OuterSum(int count, IntUnaryOperator length, boolean fused) {
        this.fused = fused;
        sizes = new float[count];
        wanted = new int[count];
        ends = new int[count];
        Arrays.setAll(ends, a -> padded(length.applyAsInt(a)));
        // The hot loop narrows its bounds to a char.
        Objects.checkIndex(ends[count - 1], Character.MAX_VALUE);
        // One more sum, with zeros on its left, fills up a tile.
        left = new float[GROUP][count + 1];
        sums = new float[count + 1][];
        // Made one after another, and with these lengths, the rows are all aligned alike.
        right = new float[GROUP][ends[count - 1]];
        for (int a = 0; a <= count; a++) {
            sums[a] = new float[ends[Math.min(a + REACH, count - 1)]];
        }
        for (int k = 0; k < GROUP; k += TILE) {
            tiles[k / TILE] = new Tile(left[k], left[k + 1], left[k + 2], right[k], right[k + 1], right[k + 2]);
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
        for (int a = 0; a < sizes.length; a++) {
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
        for (; waiting % TILE != 0; waiting++) {
            Arrays.fill(left[waiting], 0);
        }
        addWaiting();
        return Arrays.copyOf(sums, sizes.length);
    }

    private void addWaiting() {
        int from = firstToAdd();
        int none = sizes.length;
        for (int k = 0, count = findWanted(); k < count; ) {
            int a = wanted[k++];
            int b = k < count && ends[wanted[k]] <= sums[a].length ? wanted[k++] : none;
            int c = k < count && ends[wanted[k]] <= sums[a].length ? wanted[k++] : none;
            if (fused) {
                addFused(a, b, c, from, ends[wanted[k - 1]]);
            } else {
                addInTurn(a, from);
                addInTurn(b, from);
                addInTurn(c, from);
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

    private void addFused(int a, int b, int c, int from, int to) {
        float[] first = sums[a];
        float[] second = sums[b];
        float[] third = sums[c];
        for (int t = 0; t * TILE < waiting; t++) {
            Tile tile = tiles[t];
            float[] r0 = tile.right0;
            float[] r1 = tile.right1;
            float[] r2 = tile.right2;
            float a0 = tile.left0[a];
            float b0 = tile.left0[b];
            float c0 = tile.left0[c];
            float a1 = tile.left1[a];
            float b1 = tile.left1[b];
            float c1 = tile.left1[c];
            float a2 = tile.left2[a];
            float b2 = tile.left2[b];
            float c2 = tile.left2[c];
            // Bounds that are known to be small spare the loop an outer one, which Java's default collector would add.
            for (int k = (char) from; k < (char) to; k++) {
                float x0 = r0[k];
                float x1 = r1[k];
                float x2 = r2[k];
                // All loads come before the stores, or the JIT must allow for the arrays being one.
                float atA = first[k];
                float atB = second[k];
                float atC = third[k];
                first[k] = Math.fma(a2, x2, Math.fma(a1, x1, Math.fma(a0, x0, atA)));
                second[k] = Math.fma(b2, x2, Math.fma(b1, x1, Math.fma(b0, x0, atB)));
                third[k] = Math.fma(c2, x2, Math.fma(c1, x1, Math.fma(c0, x0, atC)));
            }
        }
    }

    private void addInTurn(int a, int from) {
        for (int pair = 0; pair < waiting; pair++) {
            Rows.addScaled(sums[a], left[pair][a], right[pair], from, sums[a].length);
        }
    }
}
