package graphon.numerics.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OuterSumTest {
    private static final int COUNT = 23;

    @ParameterizedTest
    @CsvSource({"true, 1", "true, 6", "true, 47", "false, 1", "false, 6", "false, 47"})
    void withOrWithoutFusingItIsTheNaiveSum(boolean fused, int pairs) {
        Random random = new Random(pairs);
        OuterSum sum = new OuterSum(COUNT, OuterSumTest::length, fused);
        double[][] naive = new double[COUNT][length(COUNT - 1)];
        for (int round = 0; round < 2; round++) {
            for (int pair = 0; pair < pairs; pair++) {
                float scale = random.nextFloat() - 0.5f;
                float[] left = row(COUNT, random);
                float[] right = row(length(COUNT - 1), random);
                sum.add(scale, left, right);
                for (int a = 0; a < COUNT; a++) {
                    for (int b = 0; b < right.length; b++) {
                        naive[a][b] += (double) scale * left[a] * right[b];
                    }
                }
            }
            float[][] found = sum.sums();
            for (int a = 0; a < COUNT; a++) {
                for (int b = 0; b < length(a); b++) {
                    assertThat((double) found[a][OuterSum.START + b]).isCloseTo(naive[a][b], within(1e-6));
                }
            }
        }
    }

    private static int length(int a) {
        return 1 + 3 * a;
    }

    /** With zeros at its start, and here and there. */
    private static float[] row(int length, Random random) {
        float[] row = new float[length];
        for (int k = random.nextInt(length / 2); k < length; k++) {
            row[k] = random.nextBoolean() ? 0 : random.nextFloat() - 0.5f;
        }
        return row;
    }
}
