package graphon.numerics.deconvolution;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.Matrices;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class ProfilePosteriorTest {
    private static final int LAGS = 6;

    @Test
    void isTheMixtureOfTheConditionedPriorsByTheirEvidence() {
        Random random = new Random(3);
        SimpleMatrix information = Matrices.gram(SimpleMatrix.random_DDRM(9, LAGS, -1, 1, random));
        SimpleMatrix pull = SimpleMatrix.random_DDRM(LAGS, 1, -1, 1, random);
        SimpleMatrix pin = SimpleMatrix.random_DDRM(LAGS, 1, 0.5, 1, random);
        List<Profile.Prior> priors = IntStream.of(2, 3, 5, 6)
                .mapToObj(rank -> new Profile.Prior(
                        SimpleMatrix.random_DDRM(rank, LAGS, -0.5, 1, random).toArray2(), rank / 4.0))
                .toList();
        double total = 0;
        SimpleMatrix first = new SimpleMatrix(LAGS, 1);
        SimpleMatrix second = new SimpleMatrix(LAGS, LAGS);
        for (Profile.Prior prior : priors) {
            // Given the pin, g has the mean start and the covariance free; the prior is scaled so that the pin has unit
            // variance.
            SimpleMatrix all = Matrices.gram(new SimpleMatrix(prior.columns()));
            all = all.divide(pin.dot(all.mult(pin)));
            SimpleMatrix start = all.mult(pin);
            SimpleMatrix free = all.minus(start.mult(start.transpose()));
            SimpleMatrix system = SimpleMatrix.identity(LAGS).plus(free.mult(information));
            SimpleMatrix covariance = system.solve(free);
            SimpleMatrix residual = pull.minus(information.mult(start));
            SimpleMatrix mean = start.plus(covariance.mult(residual));
            double weight = Math.exp(prior.logWeight()
                            + (start.dot(pull.plus(residual)) + residual.dot(covariance.mult(residual))) / 2)
                    / Math.sqrt(system.determinant());
            total += weight;
            first = first.plus(weight, mean);
            second = second.plus(weight, covariance.plus(mean.mult(mean.transpose())));
        }
        SimpleMatrix mean = first.divide(total);

        ProfilePosterior posterior = new ProfilePosterior(priors, information, pull, pin);

        assertThat(posterior.mean().minus(mean).elementMaxAbs()).isLessThan(1e-10);
        assertThat(posterior
                        .covariance()
                        .minus(second.divide(total).minus(mean.mult(mean.transpose())))
                        .elementMaxAbs())
                .isLessThan(1e-10);
    }
}
