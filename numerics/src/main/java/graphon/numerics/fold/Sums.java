package graphon.numerics.fold;

import graphon.numerics.Matrices;
import graphon.numerics.basis.Rebasing;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.simple.SimpleMatrix;

/** A square matrix of sums, kept in floats, and as its lower triangle if it is symmetric. Immutable once handed on. */
public final class Sums {
    /** By length. No row is nearly as long as the last. */
    private static final AtomicReferenceArray<float[]> ZEROS = new AtomicReferenceArray<>(1 << 13);

    private final float[][] rows;

    Sums(float[][] rows) {
        this.rows = rows;
    }

    record Saved(float[][] rows) {}

    Sums(Saved saved) {
        this(saved.rows);
    }

    Saved save() {
        return new Saved(rows);
    }

    /** Shared by all rows of that length to which nothing was added, so that adding them costs nothing. */
    static float[] zeros(int length) {
        if (ZEROS.get(length) == null) {
            ZEROS.compareAndSet(length, null, new float[length]);
        }
        return ZEROS.get(length);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isZeros(float[] row) {
        return row == ZEROS.get(row.length);
    }

    private boolean isSymmetric() {
        return rows[0].length < rows.length;
    }

    /** The last entry: the product of the rates with each other. */
    public double corner() {
        return rows[rows.length - 1][rows.length - 1];
    }

    Sums withCorner(double value) {
        float[][] changed = rows.clone();
        int last = rows.length - 1;
        changed[last] = rows[last].clone();
        changed[last][last] = (float) value;
        return new Sums(changed);
    }

    /** Zeros in the same shape. */
    Sums cleared() {
        return new Sums(Stream.of(rows).map(row -> zeros(row.length)).toArray(float[][]::new));
    }

    /** The sum with another of the same shape. */
    Sums plus(Sums other) {
        return copy().add(other);
    }

    /** The sum of some of one shape, in floats. */
    public static Sums of(List<Sums> parts) {
        Sums total = parts.size() == 1 ? parts.get(0) : parts.get(0).copy();
        parts.subList(1, parts.size()).forEach(total::add);
        return total;
    }

    /** The same sums in rows of their own, which {@link #add} may change. */
    Sums copy() {
        float[][] copies = rows.clone();
        for (int a = 0; a < rows.length; a++) {
            copies[a] = isZeros(rows[a]) ? rows[a] : rows[a].clone();
        }
        return new Sums(copies);
    }

    /** Adds another in place, and so is only for a {@link #copy}, or new sums, that have not been handed on. */
    Sums add(Sums other) {
        for (int a = 0; a < rows.length; a++) {
            if (!isZeros(other.rows[a])) {
                rows[a] = isZeros(rows[a]) ? rows[a].clone() : rows[a];
                Rows.addScaled(rows[a], 1, other.rows[a]);
            }
        }
        return this;
    }

    /** scale · (symmetric - this), in full. */
    Sums takenFrom(Sums symmetric, float scale) {
        if (Stream.of(symmetric.rows).allMatch(Sums::isZeros)) {
            return this;
        }
        float[][] difference = new float[rows.length][rows.length];
        for (int a = 0; a < rows.length; a++) {
            Rows.addScaled(difference[a], 1, symmetric.rows[a], 0, a + 1);
            mirror(symmetric.rows[a], difference);
        }
        for (int a = 0; a < rows.length; a++) {
            Rows.addScaled(difference[a], -1, rows[a]);
            Rows.addScaled(difference[a], scale - 1, difference[a]);
        }
        return new Sums(difference);
    }

    private static void mirror(float[] row, float[][] square) {
        for (int b = 0; b < row.length - 1; b++) {
            square[b][row.length - 1] = row[b];
        }
    }

    /** Tᵀ S T: the same sums for rows in another basis. Rows that do not change are shared with these. */
    public Sums changed(Rebasing change) {
        boolean symmetric = isSymmetric();
        float[][] changed = new float[change.columns()][];
        float[] combined = new float[rows.length];
        for (int a = 0; a < changed.length; a++) {
            int length = symmetric ? a + 1 : changed.length;
            if (a >= change.kept()) {
                boolean any = combine(change.first(a), change.weights(a), combined);
                changed[a] = any ? change.apply(combined, length) : zeros(length);
            } else if (symmetric) {
                changed[a] = rows[a];
            } else {
                changed[a] = isZeros(rows[a]) ? zeros(length) : change.apply(rows[a], length);
            }
        }
        return new Sums(changed);
    }

    /** Writes a combination of consecutive rows, at least as far as the last one's diagonal. False if they are all zeros. */
    private boolean combine(int first, double[] weights, float[] combined) {
        Arrays.fill(combined, 0);
        boolean any = false;
        for (int k = 0; k < weights.length; k++) {
            float[] row = rows[first + k];
            if (!isZeros(row)) {
                any = true;
                Rows.addScaled(combined, (float) weights[k], row, 0, row.length);
            }
            for (int b = row.length; b < first + weights.length; b++) {
                combined[b] += (float) weights[k] * rows[b][first + k];
            }
        }
        return any;
    }

    /** Adds matrices of one shape, in doubles. */
    public static SimpleMatrix total(List<Sums> parts) {
        int size = parts.get(0).rows.length;
        double[] total = new double[size * size];
        for (int a = 0; a < size; a++) {
            for (Sums part : parts) {
                addRow(part.rows[a], total, a * size);
            }
            if (parts.get(0).isSymmetric()) {
                mirror(total, size, a);
            }
        }
        return SimpleMatrix.wrap(DMatrixRMaj.wrap(size, size, total));
    }

    private static void addRow(float[] row, double[] total, int at) {
        for (int b = isZeros(row) ? row.length : 0; b < row.length; b++) {
            total[at + b] += row[b];
        }
    }

    private static void mirror(double[] square, int size, int a) {
        for (int b = 0; b < a; b++) {
            square[b * size + a] = square[a * size + b];
        }
    }

    /** The product of the transpose with a vector. */
    public SimpleMatrix transposedTimes(SimpleMatrix vector) {
        double[] x = Matrices.entries(vector);
        double[] product = new double[rows.length];
        for (int a = 0; a < rows.length; a++) {
            if (!isZeros(rows[a])) {
                addScaled(product, x[a], rows[a]);
                product[a] += isSymmetric() ? dotBefore(a, rows[a], x) : 0;
            }
        }
        return Matrices.column(product);
    }

    private static void addScaled(double[] sum, double scale, float[] row) {
        for (int b = 0; b < row.length; b++) {
            sum[b] += scale * row[b];
        }
    }

    /** Of the entries before one. With two sums, an addition need not wait for the one before. */
    private static double dotBefore(int end, float[] row, double[] x) {
        double even = end % 2 == 0 ? 0 : row[end - 1] * x[end - 1];
        double odd = 0;
        for (int b = 1; b < end; b += 2) {
            even += row[b - 1] * x[b - 1];
            odd += row[b] * x[b];
        }
        return even + odd;
    }
}
