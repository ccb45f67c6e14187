package graphon.numerics.basis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.intake.Wrap;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BasesTest {
    private static final double[] KNOTS = {-1, -0.4, -0.1, 0, 0.3, 1};
    private static final double[] POINTS = new Interval(-1.5, 1.5).points(61);
    private static final Wrap FLAT = new Wrap(0);

    private static double misfit(Splines splines, double[] points, DoubleUnaryOperator function) {
        SimpleMatrix basis = Matrices.rows(points, splines::values);
        SimpleMatrix target =
                Matrices.column(Arrays.stream(points).map(function).toArray());
        return basis.mult(Matrices.leastSquares(basis, target)).minus(target).elementMaxAbs();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void splinesAddUpToOneAndHoldPolynomialsOfTheirDegree(int degree) {
        Splines splines = Splines.open(KNOTS, degree);
        for (double x : POINTS) {
            assertThat(Arrays.stream(splines.values(x)).sum()).isCloseTo(1, within(1e-12));
        }
        assertThat(misfit(splines, new Interval(-1, 1).points(50), x -> Math.pow(x - 0.2, degree)))
                .isLessThan(1e-7);
    }

    @Test
    void theForceSplinesVanishAtZeroAndHoldALineEverywhere() {
        Splines splines = new ForceBasis(1, 1, FLAT).splines();
        assertThat(Matrices.column(splines.values(0)).elementMaxAbs()).isLessThan(1e-12);
        assertThat(misfit(splines, POINTS, z -> -3 * z)).isLessThan(1e-7);
    }

    @Test
    void wrappedForcesHoldASine() {
        Splines splines = new ForceBasis(1, 1, new Wrap(2)).splines();
        assertThat(misfit(splines, new Interval(-1, 1).points(80), z -> Math.sin(Math.PI * z)))
                .isLessThan(2e-3);
    }

    @Test
    void theQuickEvaluationAgreesWithThePlainOne() {
        for (ForceBasis basis :
                List.of(new ForceBasis(1, 1, FLAT), new ForceBasis(1, 2, FLAT), new ForceBasis(1, 1, new Wrap(2)))) {
            Splines splines = basis.splines();
            for (double x : POINTS) {
                double[] few = new double[Splines.WIDTH];
                double[] all = new double[splines.count()];
                int handle = splines.evaluate(x, few);
                IntStream.range(0, few.length).forEach(k -> all[splines.function(handle, k)] += few[k]);
                assertThat(all).containsExactly(splines.values(x), within(1e-9));
            }
        }
    }

    @Test
    void aSmoothForceSurvivesAWiderBasis() {
        ForceBasis narrow = new ForceBasis(2, 1, FLAT);
        ForceBasis wide = new ForceBasis(3.1, 1, FLAT);
        SimpleMatrix inWide = wide.plainShapes().cols(1, 2);
        SimpleMatrix inNarrow = narrow.express(wide).mult(inWide);
        for (double z : POINTS) {
            assertThat(Matrices.column(narrow.values(z)).dot(inNarrow))
                    .isCloseTo(Matrices.column(wide.values(z)).dot(inWide), within(2e-3));
        }
    }
}
