package graphon.numerics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.ejml.simple.SimpleMatrix;

/** The few matrix operations that EJML's own lack, or do slowly on our mostly empty matrices. */
public final class Matrices {
    static {
        // Our matrices are small, and the other cores are busy with the stream.
        org.ejml.concurrency.EjmlConcurrency.USE_CONCURRENT = false;
    }

    private Matrices() {}

    public static SimpleMatrix column(double... values) {
        return new SimpleMatrix(values.length, 1, true, values);
    }

    /** The entries row by row; the matrix's own array. */
    public static double[] entries(SimpleMatrix matrix) {
        return matrix.getDDRM().data;
    }

    /** One row for each point. */
    public static SimpleMatrix rows(double[] points, DoubleFunction<double[]> row) {
        return new SimpleMatrix(Arrays.stream(points).mapToObj(row).toArray(double[][]::new));
    }

    /** AᵀA. */
    public static SimpleMatrix gram(SimpleMatrix a) {
        return transposedTimes(a, a);
    }

    /** AᵀB, at a cost that follows the non-zero entries of A. */
    public static SimpleMatrix transposedTimes(SimpleMatrix a, SimpleMatrix b) {
        return b.getNumCols() == 1 ? column(times(entries(b), a)) : new SimpleMatrix(productRows(entries(a), b));
    }

    /** xᵀA. */
    private static double[] times(double[] x, SimpleMatrix a) {
        return productRows(x, a)[0];
    }

    /** The rows of AᵀB, from A's entries. */
    private static double[][] productRows(double[] left, SimpleMatrix b) {
        return productRows(
                left,
                b.getNumRows(),
                b.getNumCols(),
                (row, k) -> System.arraycopy(entries(b), k * row.length, row, 0, row.length));
    }

    /** The same, where B has so many rows of a width, and each is written when it is needed. */
    private static double[][] productRows(double[] left, int rows, int width, ObjIntConsumer<double[]> writer) {
        double[][] sums = new double[left.length / rows][width];
        double[] row = new double[width];
        for (int k = 0; k < rows; k++) {
            writer.accept(row, k);
            addOuter(sums, left, k * sums.length, row);
        }
        return sums;
    }

    /** Adds {@code left[from ...]} times a row, at a cost that follows the non-zero entries on the left. */
    public static void addOuter(double[][] sums, double[] left, int from, double[] row) {
        for (int i = 0; i < sums.length; i++) {
            if (left[from + i] != 0) {
                addScaled(sums[i], left[from + i], row);
            }
        }
    }

    /** AᵀBA. */
    public static SimpleMatrix sandwich(SimpleMatrix a, SimpleMatrix b) {
        double[][] half = productRows(entries(a), b);
        int size = half.length;
        double[][] transposed = productRows(entries(a), a.getNumRows(), size, (row, k) -> copyColumn(half, k, row, 0));
        SimpleMatrix product = new SimpleMatrix(size, size);
        for (int k = 0; k < size; k++) {
            copyColumn(transposed, k, entries(product), k * size);
        }
        return product;
    }

    private static void copyColumn(double[][] rows, int column, double[] into, int from) {
        for (int i = 0; i < rows.length; i++) {
            into[from + i] = rows[i][column];
        }
    }

    public static void addScaled(double[] sum, double scale, double[] values) {
        addScaled(sum, scale, values, sum.length);
    }

    private static void addScaled(double[] sum, double scale, double[] values, int length) {
        for (int i = 0; i < length; i++) {
            sum[i] += scale * values[i];
        }
    }

    /** Adds each row times its weight, at a cost that follows the runs of weights that are not zero. */
    public static void addWeighted(double[] sum, double[] weights, double[][] rows) {
        for (int k = 0; k < rows.length; k++) {
            if (weights[k] != 0 && k + 4 <= rows.length) {
                addFour(sum, weights, rows, k);
                k += 3;
            } else if (weights[k] != 0) {
                addScaled(sum, weights[k], rows[k]);
            }
        }
    }

    private static void addFour(double[] sum, double[] weights, double[][] rows, int first) {
        double c0 = weights[first];
        double c1 = weights[first + 1];
        double c2 = weights[first + 2];
        double c3 = weights[first + 3];
        double[] r0 = rows[first];
        double[] r1 = rows[first + 1];
        double[] r2 = rows[first + 2];
        double[] r3 = rows[first + 3];
        for (int i = 0; i < sum.length; i++) {
            sum[i] += c0 * r0[i] + c1 * r1[i] + c2 * r2[i] + c3 * r3[i];
        }
    }

    public static double dot(double[] a, double[] b) {
        // Two sums, so that an addition need not wait for the one before.
        double even = a.length % 2 == 0 ? 0 : a[a.length - 1] * b[a.length - 1];
        double odd = 0;
        for (int i = 1; i < a.length; i += 2) {
            even += a[i - 1] * b[i - 1];
            odd += a[i] * b[i];
        }
        return even + odd;
    }

    /** Each row's product with a vector. */
    public static double[] times(double[][] rows, double[] vector) {
        double[] product = new double[rows.length];
        times(rows, rows.length, vector, product, 0);
        return product;
    }

    /** Writes those of the first so many rows to {@code products[at ...]}. Four at once share the vector's loads. */
    public static void times(double[][] rows, int count, double[] vector, double[] products, int at) {
        int done = 0;
        for (; done + 4 <= count; done += 4) {
            timesFour(rows[done], rows[done + 1], rows[done + 2], rows[done + 3], vector, products, at + done);
        }
        for (; done < count; done++) {
            products[at + done] = dot(rows[done], vector);
        }
    }

    private static void timesFour(
            double[] a, double[] b, double[] c, double[] d, double[] vector, double[] products, int at) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        for (int i = 0; i < vector.length; i++) {
            first += a[i] * vector[i];
            second += b[i] * vector[i];
            third += c[i] * vector[i];
            fourth += d[i] * vector[i];
        }
        products[at] = first;
        products[at + 1] = second;
        products[at + 2] = third;
        products[at + 3] = fourth;
    }

    /** The few columns r for which Σ r rᵀ is a covariance, to a relative tolerance: Cholesky's, with pivots. Uses it up. */
    public static List<double[]> root(double[][] rest, double tolerance) {
        double negligible = tolerance
                * IntStream.range(0, rest.length)
                        .mapToDouble(i -> rest[i][i])
                        .max()
                        .orElse(0);
        List<double[]> columns = new ArrayList<>();
        while (true) {
            int pivot = 0;
            for (int i = 1; i < rest.length; i++) {
                pivot = rest[i][i] > rest[pivot][pivot] * (1 + 1e-9) ? i : pivot;
            }
            if (rest[pivot][pivot] <= negligible) {
                return columns;
            }
            double[] column = new double[rest.length];
            addScaled(column, 1 / Math.sqrt(rest[pivot][pivot]), rest[pivot]);
            for (int i = 0; i < rest.length; i++) {
                addScaled(rest[i], -column[i], column);
            }
            columns.add(column);
        }
    }

    /** xᵀAx. */
    public static double quadratic(SimpleMatrix a, SimpleMatrix x) {
        return dot(times(entries(x), a), entries(x));
    }

    /** A matrix of the given size that is zero but for one square block on its diagonal. */
    public static SimpleMatrix embedded(SimpleMatrix block, int at, int size) {
        SimpleMatrix whole = new SimpleMatrix(size, size);
        whole.insertIntoThis(at, at, block);
        return whole;
    }

    /** The diagonal of a matrix, with a floor relative to its mean, as a matrix. */
    public static SimpleMatrix diagonal(SimpleMatrix a, double floor) {
        double least = floor * Math.abs(a.trace()) / a.getNumRows() + Double.MIN_NORMAL;
        double[] values = new double[a.getNumRows()];
        Arrays.setAll(values, i -> Math.abs(a.get(i, i)) + least);
        return SimpleMatrix.diag(values);
    }

    /**
     * The inverse of a symmetric matrix that is positive definite but for rounding. Where rounding has spoiled that,
     * the diagonal is raised by the least power of ten that restores it.
     */
    public static SimpleMatrix inverse(SimpleMatrix a) {
        return inverseFrom(lowerRoot(a));
    }

    /** A⁻¹x, as by {@link #inverse} at a third of the cost. */
    public static SimpleMatrix solve(SimpleMatrix a, SimpleMatrix x) {
        double[] root = lowerRoot(a).data;
        double[] solution = entries(x).clone();
        TriangularSolver_DDRM.solveL(root, solution, solution.length);
        TriangularSolver_DDRM.solveTranL(root, solution, solution.length);
        return column(solution);
    }

    /** xᵀA⁻¹x. */
    public static double inverseQuadratic(SimpleMatrix a, SimpleMatrix x) {
        return solve(a, x).dot(x);
    }

    private static DMatrixRMaj lowerRoot(SimpleMatrix a) {
        for (double lift = 0; lift < 1e3; lift = Math.max(1e-12, 10 * lift)) {
            DMatrixRMaj root = (lift == 0 ? a.copy() : a.plus(lift, diagonal(a, 1e-6))).getDDRM();
            if (new CholeskyDecompositionInner_DDRM(true).decompose(root)) {
                return root;
            }
        }
        throw new IllegalStateException("A matrix that should be positive definite is not.");
    }

    /** (LLᵀ)⁻¹ = Σ x xᵀ over the rows x of L⁻¹. Row by row, the loops are vectorised. */
    private static SimpleMatrix inverseFrom(DMatrixRMaj lower) {
        int size = lower.numRows;
        double[][] rows = new double[size][];
        double[][] sum = new double[size][size];
        for (int i = 0; i < size; i++) {
            double perPivot = 1 / lower.get(i, i);
            rows[i] = new double[i + 1];
            rows[i][i] = perPivot;
            for (int j = 0; j < i; j++) {
                addScaled(rows[i], -perPivot * lower.data[i * size + j], rows[j], j + 1);
            }
            for (int j = 0; j <= i; j++) {
                addScaled(sum[j], rows[i][j], rows[i], i + 1);
            }
        }
        return new SimpleMatrix(sum);
    }

    /** A symmetric matrix with the negative eigenvalues that rounding has given it set to zero. */
    public static SimpleMatrix withoutNegatives(SimpleMatrix a) {
        SimpleMatrix symmetric = a.plus(a.transpose()).divide(2);
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(a.getNumRows(), true, true);
        if (eigen.decompose(symmetric.getDDRM().copy())) {
            for (int k = 0; k < a.getNumRows(); k++) {
                double value = eigen.getEigenvalue(k).real;
                if (value < 0) {
                    DMatrixRMaj vector = eigen.getEigenVector(k);
                    CommonOps_DDRM.multAddTransB(-value, vector, vector, symmetric.getDDRM());
                }
            }
        }
        return symmetric;
    }

    /** Of a positive definite matrix; minus infinity if rounding has made it otherwise. */
    public static double logDeterminant(SimpleMatrix a) {
        DMatrixRMaj root = a.getDDRM().copy();
        return new CholeskyDecompositionInner_DDRM(true).decompose(root)
                ? 2
                        * IntStream.range(0, root.numRows)
                                .mapToDouble(k -> Math.log(root.get(k, k)))
                                .sum()
                : Double.NEGATIVE_INFINITY;
    }

    /** The coefficients X that bring basis · X closest to the targets. */
    public static SimpleMatrix leastSquares(SimpleMatrix basis, SimpleMatrix targets) {
        SimpleMatrix gram = gram(basis);
        return inverse(gram.plus(1e-11, diagonal(gram, 1))).mult(transposedTimes(basis, targets));
    }
}
