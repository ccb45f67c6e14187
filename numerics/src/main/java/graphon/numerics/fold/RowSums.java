package graphon.numerics.fold;

import graphon.numerics.basis.Rebasing;
import java.util.function.BinaryOperator;

/**
 * Two sums over steps, weighted by w Δt, where r is a step's row (see {@link graphon.numerics.basis.Grid}) and r' the row of the particle's
 * step before, or zero where there is none. In very noisy readings r' is an average; see {@link PairFold}.
 *
 * @param plain Σ r rᵀ: the normal equations
 * @param lagged Σ r (r - r')ᵀ: what reading error and coarse sampling are corrected with
 */
public record RowSums(Sums plain, Sums lagged) {
    RowSums with(RowSums other, BinaryOperator<Sums> adding) {
        return new RowSums(adding.apply(plain, other.plain), adding.apply(lagged, other.lagged));
    }

    RowSums copy() {
        return new RowSums(plain.copy(), lagged.copy());
    }

    RowSums plainAlone() {
        return new RowSums(plain, lagged.cleared());
    }

    RowSums changed(Rebasing change) {
        return new RowSums(plain.changed(change), lagged.changed(change));
    }
}
