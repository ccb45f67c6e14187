package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import graphon.numerics.fold.Epoch;
import graphon.numerics.frames.StepTotals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.ejml.simple.SimpleMatrix;

/** How much of the movement the interaction explains in time that the fit has not seen: every third epoch. */
final class HeldOut {
    private static final int FEWEST_EPOCHS = 6;

    private HeldOut() {}

    /** One less the ratio of the squared errors with and without the interaction; empty for a short record. */
    static OptionalDouble explained(
            Pooled sums, Design design, Factorisation factorisation, double centring, double dispersion) {
        if (sums.epochs.size() < FEWEST_EPOCHS) {
            return OptionalDouble.empty();
        }
        Map<Boolean, List<Epoch>> held =
                sums.epochs.stream().collect(Collectors.partitioningBy(epoch -> sums.epochs.indexOf(epoch) % 3 == 2));
        SimpleMatrix unseen = sums.centred(Objects.requireNonNull(held.get(true)), centring);
        SimpleMatrix seen = sums.plain.plus(-centring, sums.plainBetween).minus(unseen);
        StepTotals totals = Epoch.totalsOf(Objects.requireNonNull(held.get(false)));
        int unknowns = design.unknowns();
        SimpleMatrix gram = seen.extractMatrix(0, unknowns, 0, unknowns);
        SimpleMatrix moment = seen.extractMatrix(0, unknowns, unknowns, unknowns + 1);
        Likelihood training = new Likelihood() {
            @Override
            public SimpleMatrix gram() {
                return gram;
            }

            @Override
            public SimpleMatrix moment(SimpleMatrix theta) {
                return moment;
            }

            @Override
            public double variance(SimpleMatrix theta) {
                return Residuals.variance(seen, centring, totals, theta);
            }
        };
        SimpleMatrix with = factorisation.fit(training, dispersion).theta();
        SimpleMatrix without = factorisation.freeTermAlone(training, dispersion);
        return OptionalDouble.of(1
                - Matrices.quadratic(unseen, Pooled.residual(with))
                        / Matrices.quadratic(unseen, Pooled.residual(without)));
    }
}
