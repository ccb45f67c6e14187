package graphon.numerics.deconvolution;

import graphon.numerics.fold.Epoch;
import graphon.numerics.Matrices;
import org.jspecify.annotations.Nullable;
import org.ejml.simple.SimpleMatrix;
import graphon.numerics.fold.StepTotals;

/**
 * The estimating equations Σ z (y - rᵀθ) = 0 as a {@link Likelihood}. Uncorrected, z = r and this is least squares:
 * the Girsanov likelihood. With reading error z is the row before, and with A = Σ z rᵀ, b = Σ z y and W = (Σ r rᵀ)⁻¹ the
 * Gram matrix is AᵀWA and the moment AᵀWb. See {@link Corrections} for the rest.
 */
final class Equations implements Likelihood {
    /** A little of the frames' means is always kept: nothing else tells the free term's constant. */
    private static final double CENTRING = 0.999;

    private final Pooled sums;
    private final Corrections corrections;
    private final double centring;
    private final int unknowns;
    private final SimpleMatrix gram;
    private final SimpleMatrix moment;
    private final @Nullable SimpleMatrix projection;

    Equations(Pooled sums, Corrections corrections) {
        this.sums = sums;
        this.corrections = corrections;
        centring = corrections.commonForce() ? CENTRING : 0;
        unknowns = sums.grid.unknowns();
        SimpleMatrix centred = sums.plain.plus(-centring, sums.between);
        SimpleMatrix plainGram = centred.extractMatrix(0, unknowns, 0, unknowns);
        if (corrections.readingError()) {
            SimpleMatrix instrumented = centred.plus(-laggedShare(), sums.lagged.transpose()).rows(0, unknowns);
            SimpleMatrix weight = Matrices.inverse(plainGram.plus(1e-6, Matrices.diagonal(plainGram, 1e-3)));
            SimpleMatrix weighted = Matrices.transposedTimes(weight, instrumented.cols(0, unknowns));
            SimpleMatrix products = Matrices.transposedTimes(weighted, instrumented);
            projection = weighted;
            gram = products.cols(0, unknowns);
            moment = products.cols(unknowns, unknowns + 1);
        } else {
            projection = null;
            gram = plainGram;
            moment = centred.extractMatrix(0, unknowns, unknowns, unknowns + 1);
        }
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
        SimpleMatrix lagged = drift.transpose().mult(sums.lagged).transpose();
        return moment.plus(midpoint(lagged, sums.plain.mult(drift), sums.totals).rows(0, unknowns));
    }

    @Override
    public double variance(SimpleMatrix theta) {
        double shared = centring * Matrices.quadratic(sums.between, Pooled.residual(theta));
        double squares = Residuals.squares(sums, theta);
        return Math.max(squares - shared, 1e-3 * squares) / (sums.totals.count() - centring * sums.totals.sharedFrames());
    }

    /** One epoch's share of moment - gram · θ. */
    SimpleMatrix score(Epoch epoch, SimpleMatrix theta) {
        SimpleMatrix c = Pooled.residual(theta);
        SimpleMatrix score = sums.apply(epoch, epoch.plain(), c);
        if (centring > 0) {
            score = score.plus(-centring, sums.apply(epoch, epoch.between(), c));
        }
        if (projection != null) {
            SimpleMatrix instrumented = score.plus(-laggedShare(), sums.apply(epoch, epoch.lagged(), c));
            return Matrices.transposedTimes(projection, instrumented.rows(0, unknowns));
        }
        if (corrections.midpoint() > 0) {
            SimpleMatrix drift = theta.concatRows(Matrices.column(0));
            SimpleMatrix plain = sums.apply(epoch, epoch.plain(), drift);
            score = score.plus(midpoint(sums.apply(epoch, epoch.lagged(), drift), plain, epoch.totals()));
        }
        return score.rows(0, unknowns);
    }

    /** -Σ r (β next - β) / 2. Where paths begin, the lagged sums hold a whole row that is no change. */
    private SimpleMatrix midpoint(SimpleMatrix lagged, SimpleMatrix plain, StepTotals totals) {
        double unpreceded = totals.exposure() > 0 ? totals.unpreceded() / totals.exposure() : 0;
        return lagged.plus(-unpreceded, plain).scale(corrections.midpoint() * laggedShare() / 2);
    }

    /** The lagged sums are not kept by frame. Changes are nearly independent, so the means hold one part in n. */
    private double laggedShare() {
        return 1 - centring * sums.totals.sharedFrames() / sums.totals.count();
    }
}
