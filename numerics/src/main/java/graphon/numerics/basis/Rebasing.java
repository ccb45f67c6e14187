package graphon.numerics.basis;

import graphon.numerics.Matrices;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.ejml.simple.SimpleMatrix;

/**
 * A matrix T that takes a row in one basis to the row times T in another. It has small blocks down its diagonal, so each
 * new column is a combination of a few consecutive old ones.
 */
public final class Rebasing {
    private static final double[] SAME = {1};

    /** By new column: the first of its old ones, and their weights. */
    private final IntArrayList firsts = new IntArrayList();

    private final List<double[]> weights = new ArrayList<>();

    private int oldColumns;
    private int kept;

    /** Appends columns that stay as they are. */
    public Rebasing keep(int columns) {
        kept += kept == columns() ? columns : 0;
        for (int k = 0; k < columns; k++) {
            firsts.add(oldColumns++);
            weights.add(SAME);
        }
        return this;
    }

    /** Appends copies of the block that writes a wider basis in an older one, or keeps the columns if the two are the same. */
    public <B> Rebasing widen(int copies, int columns, B older, B wider, BiFunction<B, B, SimpleMatrix> block) {
        return older.equals(wider) ? keep(copies * columns) : repeat(copies, block.apply(older, wider));
    }

    /** Appends copies of a block, which has a row for each old column. */
    public Rebasing repeat(int copies, SimpleMatrix block) {
        double[][] columns = block.transpose().toArray2();
        for (int copy = 0; copy < copies; copy++, oldColumns += block.getNumRows()) {
            for (double[] column : columns) {
                firsts.add(oldColumns);
                weights.add(column);
            }
        }
        return this;
    }

    public int columns() {
        return firsts.size();
    }

    /** How many leading columns stay as they are. */
    public int kept() {
        return kept;
    }

    public int first(int column) {
        return firsts.getInt(column);
    }

    public double[] weights(int column) {
        return weights.get(column);
    }

    /** The first so many entries of a row times T. */
    public float[] apply(float[] row, int length) {
        float[] changed = new float[length];
        System.arraycopy(row, 0, changed, 0, Math.min(kept, length));
        for (int column = kept; column < length; column++) {
            changed[column] = combine(row, first(column), weights(column));
        }
        return changed;
    }

    private static float combine(float[] row, int first, double[] weights) {
        double sum = 0;
        for (int k = 0; k < weights.length; k++) {
            sum += weights[k] * row[first + k];
        }
        return (float) sum;
    }

    /** T c: the coefficients of the old columns that stand for those of the new. */
    public SimpleMatrix times(SimpleMatrix coefficients) {
        double[] old = new double[oldColumns];
        for (int column = 0; column < columns(); column++) {
            double[] own = weights(column);
            double coefficient = Matrices.entries(coefficients)[column];
            for (int k = 0, first = first(column); k < own.length; k++) {
                old[first + k] += own[k] * coefficient;
            }
        }
        return Matrices.column(old);
    }

    /** Tᵀ s. */
    public SimpleMatrix transposedTimes(SimpleMatrix sums) {
        double[] changed = new double[columns()];
        double[] old = Matrices.entries(sums);
        for (int column = 0; column < changed.length; column++) {
            double[] own = weights(column);
            for (int k = 0, first = first(column); k < own.length; k++) {
                changed[column] += own[k] * old[first + k];
            }
        }
        return Matrices.column(changed);
    }
}
