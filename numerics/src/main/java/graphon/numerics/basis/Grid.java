package graphon.numerics.basis;

import graphon.numerics.intake.Layout;

/**
 * The bases in which normal equations are summed. A step's row has the columns
 *
 * <pre>
 *   l · forces + m        R_lm = Σ_j B_l(u - u_j) F_m(x - X_j)
 *   pairs + p · fields + q    U_p(u) S_q(x)
 *   unknowns              the step's own rate, Δx / Δt, in units of the layout's move and step
 * </pre>
 */
public record Grid(Layout layout, LagBasis lag, ForceBasis force, FreeBasis free) {
    public int pairs() {
        return lag.count() * force.count();
    }

    public int unknowns() {
        return pairs() + free.count();
    }

    public int columns() {
        return unknowns() + 1;
    }

    /** What takes a row in this grid to that in a wider one. */
    public Rebasing express(Grid wider) {
        return new Rebasing()
                .widen(lag.count(), force.count(), force, wider.force, ForceBasis::express)
                .widen(free.labelSplines().count(), free.fields(), free, wider.free, FreeBasis::express)
                .keep(1);
    }
}
