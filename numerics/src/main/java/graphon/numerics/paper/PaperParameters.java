package graphon.numerics.paper;

import graphon.numerics.InputException;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/**
 * The parameters of the paper's graphon estimator (2.5). Those that are empty follow the data.
 *
 * @param densityFloor κ₀, the least density by which the drift is divided
 * @param spectrumFloor κ₁, as a share of the largest |𝒯μ|
 * @param normFloor κ₂, as a share of the largest N
 * @param radius r: states further than this from the middle of their range are cut off
 * @param frequency r̃, in waves over the label range
 * @param phi φ on [0, 1], which stands for the span of time; its mean is removed
 */
public record PaperParameters(
        OptionalDouble densityFloor,
        double spectrumFloor,
        double normFloor,
        OptionalDouble radius,
        double frequency,
        DoubleUnaryOperator phi) {

    public PaperParameters {
        if (!(densityFloor.orElse(1) > 0 && radius.orElse(1) > 0 && frequency > 0)) {
            throw new InputException("The paper's kappa0, radius and frequency must be above zero.");
        }
        if (!(spectrumFloor >= 0 && spectrumFloor < 1 && normFloor >= 0 && normFloor <= 1)) {
            throw new InputException("The paper's kappa1 and kappa2 are shares, from 0 to below 1.");
        }
    }
}
