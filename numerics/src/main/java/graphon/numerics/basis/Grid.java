package graphon.numerics.basis;

import graphon.numerics.intake.Layout;
import org.ejml.simple.SimpleMatrix;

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

    /** The matrix T for which a row in a wider grid is this grid's row times T. */
    public SimpleMatrix express(Grid wider) {
        SimpleMatrix change = SimpleMatrix.identity(columns());
        if (!force.equals(wider.force)) {
            change.insertIntoThis(0, 0, SimpleMatrix.identity(lag.count()).kron(force.express(wider.force)));
        }
        if (!free.equals(wider.free)) {
            SimpleMatrix labels = SimpleMatrix.identity(free.labelSplines().count());
            change.insertIntoThis(pairs(), pairs(), labels.kron(free.express(wider.free)));
        }
        return change;
    }
}
