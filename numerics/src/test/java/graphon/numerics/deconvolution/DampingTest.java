package graphon.numerics.deconvolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Matrices;
import java.util.function.DoubleUnaryOperator;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class DampingTest {
    private static double after(int sweeps, DoubleUnaryOperator proposal) {
        Damping damping = new Damping();
        double g = 0.3;
        for (int sweep = 0; sweep < sweeps; sweep++) {
            double change = proposal.applyAsDouble(g) - g;
            g += change * damping.next(Matrices.column(change), SimpleMatrix.identity(1));
        }
        return g;
    }

    @Test
    void aSwingBetweenTwoAnswersSettlesWhereTheyAgree() {
        assertThat(after(24, g -> -Math.tanh(6 * g))).isCloseTo(0, within(1e-3));
    }

    @Test
    void aSteadyApproachIsNotSlowed() {
        assertThat(after(6, g -> 0)).isCloseTo(0.3 * Math.pow(0.25, 6), within(1e-12));
    }
}
