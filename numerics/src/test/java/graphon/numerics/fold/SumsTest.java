package graphon.numerics.fold;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.Matrices;
import graphon.numerics.basis.Rebasing;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SumsTest {
    private static final int SIZE = 20;

    @ParameterizedTest
    @CsvSource({"true, 0", "true, 5", "false, 0", "false, 5"})
    void aChangeOfBasisIsTheDenseProduct(boolean symmetric, int kept) {
        Random random = new Random(kept);
        Products products = new Products(SIZE, symmetric);
        SimpleMatrix dense = new SimpleMatrix(SIZE, SIZE);
        for (int k = 0; k < 7; k++) {
            float[] left = row(random);
            float[] right = symmetric ? left : row(random);
            products.add(1, left, right);
            dense = dense.plus(column(left).mult(column(right).transpose()));
        }
        SimpleMatrix block = SimpleMatrix.random_DDRM(4, 3, -1, 1, random);
        Rebasing change = new Rebasing().keep(kept).repeat(3, block).keep(SIZE - 12 - kept);
        SimpleMatrix matrix = new SimpleMatrix(SIZE, SIZE - 3);
        matrix.insertIntoThis(0, 0, SimpleMatrix.identity(kept));
        matrix.insertIntoThis(kept, kept, SimpleMatrix.identity(3).kron(block));
        matrix.insertIntoThis(kept + 12, kept + 9, SimpleMatrix.identity(SIZE - 12 - kept));
        SimpleMatrix vector = SimpleMatrix.random_DDRM(SIZE, 1, -1, 1, random);

        SimpleMatrix changed = Sums.total(List.of(products.finish().changed(change)));

        assertThat(changed.minus(matrix.transpose().mult(dense).mult(matrix)).elementMaxAbs())
                .isLessThan(1e-5);
        assertThat(change.transposedTimes(vector)
                        .minus(matrix.transpose().mult(vector))
                        .elementMaxAbs())
                .isLessThan(1e-12);
        assertThat(change.times(vector.rows(3, SIZE))
                        .minus(matrix.mult(vector.rows(3, SIZE)))
                        .elementMaxAbs())
                .isLessThan(1e-12);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongSumKeepsItsPrecisionAndTheNextBeginsAtZero(boolean symmetric) {
        Products products = new Products(SIZE, symmetric);
        float[] row = row(new Random(1));
        for (int rows : new int[] {200_001, 3}) {
            for (int k = 0; k < rows; k++) {
                products.add(1, row, row);
            }
            SimpleMatrix mean = Sums.total(List.of(products.finish())).divide(rows);
            assertThat(mean.minus(column(row).mult(column(row).transpose())).elementMaxAbs())
                    .isLessThan(5e-6);
        }
    }

    /** The first nine columns are mostly zero, as the shortest lags may be. */
    private static float[] row(Random random) {
        float[] row = new float[SIZE];
        for (int k = 9; k < SIZE; k++) {
            row[k] = random.nextFloat() - 0.5f;
        }
        row[2] = random.nextInt(5) == 0 ? 1 : 0;
        return row;
    }

    private static SimpleMatrix column(float[] row) {
        return Matrices.column(IntStream.range(0, SIZE).mapToDouble(k -> row[k]).toArray());
    }
}
