package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.FreeBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.basis.Rebasing;
import graphon.numerics.intake.Layout;
import java.util.Map;
import java.util.TreeMap;

/**
 * Normal equations that assume no form of G. Labels are rounded to nodes, and the steps at each node have equations of
 * their own, Σ w Δt r rᵀ, for rows with the columns
 *
 * <pre>
 *   q · 3 + k       Σ F_k(x - X_j) over the particles j at node q, for the three {@link PlainForces}
 *   nodes · 3 + s   the free term's field S_s(x)
 *   the last        the step's rate
 * </pre>
 *
 * They are large, so one set is kept for a whole run.
 *
 * @param byNode only the nodes that had steps
 * @param steps the number of terms
 */
public record EdgeSums(Grid grid, Map<Integer, Sums> byNode, double steps) {
    /** A crowd has half as many intervals: its short records say less about G, and its fold must be quick. */
    public static int intervals(Layout layout) {
        return layout.particles() > Layout.FEW ? LagBasis.MESH_INTERVALS / 2 : LagBasis.MESH_INTERVALS;
    }

    public static int nodes(Layout layout) {
        return intervals(layout) + (layout.labels().ring() ? 0 : 1);
    }

    /** The node nearest to a place. */
    public static int node(double place, Layout layout) {
        int node = (int) ((float) place * intervals(layout) + 0.5001f);
        return node == nodes(layout) ? 0 : node;
    }

    static int columns(Grid grid) {
        return nodes(grid.layout()) * PlainForces.COUNT + grid.free().fields() + 1;
    }

    /** The same sums, safe from what is added to these. */
    public EdgeSums copy() {
        Map<Integer, Sums> copies = new TreeMap<>(byNode);
        copies.replaceAll((node, sums) -> sums.copy());
        return new EdgeSums(grid, copies, steps);
    }

    /** Joins later sums to these, in the later grid. It uses these up, being too large to copy for every block. */
    public EdgeSums absorb(EdgeSums later) {
        Map<Integer, Sums> merged = new TreeMap<>(byNode);
        if (!grid.equals(later.grid)) {
            Rebasing change = new Rebasing()
                    .widen(
                            nodes(grid.layout()),
                            PlainForces.COUNT,
                            grid.force(),
                            later.grid.force(),
                            ForceBasis::expressPlain)
                    .widen(1, grid.free().fields(), grid.free(), later.grid.free(), FreeBasis::express)
                    .keep(1);
            merged.replaceAll((node, sums) -> sums.changed(change));
        }
        later.byNode.forEach(
                (node, sums) -> merged.compute(node, (same, own) -> own == null ? sums.copy() : own.add(sums)));
        return new EdgeSums(later.grid, merged, steps + later.steps);
    }
}
