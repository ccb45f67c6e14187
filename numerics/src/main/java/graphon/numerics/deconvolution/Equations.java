package graphon.numerics.deconvolution;

import graphon.numerics.Matrices;
import graphon.numerics.fold.Epoch;
import graphon.numerics.fold.RowSums;
import graphon.numerics.fold.Sums;
import graphon.numerics.frames.StepTotals;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.ejml.simple.SimpleMatrix;
import org.jspecify.annotations.Nullable;

/**
 * The estimating equations Σ z (y - rᵀθ) = 0 as a {@link Likelihood}. Uncorrected, z = r and this is least squares:
 * the Girsanov likelihood. With reading error z is the row before, and with A = Σ z rᵀ, b = Σ z y and W = (Σ r rᵀ)⁻¹ the
 * Gram matrix is AᵀWA and the moment AᵀWb. See {@link Corrections} for the rest.
 */
final class Equations implements Likelihood {
    private final Pooled sums;
    private final Corrections corrections;
    private final int unknowns;
    private final SimpleMatrix plain;
    private final SimpleMatrix lagged;
    private final SimpleMatrix gram;
    private final SimpleMatrix moment;
    private final @Nullable SimpleMatrix projection;

    Equations(Pooled sums, Corrections corrections) {
        this.sums = sums;
        this.corrections = corrections;
        unknowns = sums.grid.unknowns();
        plain = centred(sums.plain, sums.plainBetween);
        lagged = centred(sums.lagged, sums.laggedBetween);
        SimpleMatrix products = plain.rows(0, unknowns);
        if (corrections.readingError()) {
            SimpleMatrix instruments = products.cols(0, unknowns);
            SimpleMatrix instrumented = plain.minus(lagged.transpose()).rows(0, unknowns);
            SimpleMatrix weight = Matrices.inverse(instruments.plus(1e-6, Matrices.diagonal(instruments, 1e-3)));
            projection = Matrices.transposedTimes(weight, instrumented.cols(0, unknowns));
            products = Matrices.transposedTimes(projection, instrumented);
        } else {
            projection = null;
        }
        gram = products.cols(0, unknowns);
        moment = products.cols(unknowns, unknowns + 1);
    }

    private SimpleMatrix centred(SimpleMatrix all, SimpleMatrix between) {
        return corrections.centring() > 0 ? all.plus(-corrections.centring(), between) : all;
    }

    @Override
    public SimpleMatrix gram() {
        return gram;
    }

    @Override
    public SimpleMatrix moment(SimpleMatrix theta) {
        if (corrections.midpoint() == 0) {
            return moment;
        }
        SimpleMatrix drift = theta.concatRows(Matrices.column(0));
        return moment.plus(
                midpoint(Matrices.transposedTimes(lagged, drift), Matrices.transposedTimes(plain, drift), sums.totals)
                        .rows(0, unknowns));
    }

    @Override
    public double variance(SimpleMatrix theta) {
        return Residuals.variance(plain, corrections.centring(), sums.totals, theta);
    }

    /** One epoch's share of moment - gram · θ. */
    SimpleMatrix score(Epoch epoch, SimpleMatrix theta) {
        BiFunction<Function<RowSums, Sums>, SimpleMatrix, SimpleMatrix> times =
                (which, vector) -> sums.apply(epoch, which, corrections.centring(), vector);
        SimpleMatrix c = Pooled.residual(theta);
        SimpleMatrix score = times.apply(RowSums::plain, c);
        if (projection != null) {
            return Matrices.transposedTimes(
                    projection, score.minus(times.apply(RowSums::lagged, c)).rows(0, unknowns));
        }
        if (corrections.midpoint() > 0) {
            SimpleMatrix drift = theta.concatRows(Matrices.column(0));
            score = score.plus(
                    midpoint(times.apply(RowSums::lagged, drift), times.apply(RowSums::plain, drift), epoch.totals()));
        }
        return score.rows(0, unknowns);
    }

    /** -Σ r (β next - β) / 2. Where paths begin, the lagged sums hold a whole row that is no change. */
    private SimpleMatrix midpoint(SimpleMatrix laggedDrift, SimpleMatrix plainDrift, StepTotals totals) {
        return laggedDrift
                .plus(-totals.unpreceded() / totals.exposure(), plainDrift)
                .scale(corrections.midpoint() / 2);
    }
}
