package graphon.numerics.frames;

import graphon.numerics.Corners;
import graphon.numerics.Located;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
import java.util.List;

/**
 * A crowd's sums over steps and their steps before, by the cell in which a step starts and the state's cell, on the mesh
 * before, in which the other did. With φ as in {@link CellSums}, and ψ its like on that mesh, a pair of cells holds
 *
 * <pre>
 *   4 (i + i') + 2 j + j'    Σ w Δt φ ψ, for the corners 2 i + j of φ and 2 i' + j' of ψ
 *   MOVES + corner           Σ w Δt y ψ
 *   PRIOR_RATES + corner     Σ w Δt y' φ
 * </pre>
 *
 * under the key {@code cell * before.stateNodes + state's cell before}. Cost: 20 additions a step.
 */
public final class PairSums {
    public static final int MOVES = 12;
    public static final int PRIOR_RATES = 16;
    public static final int WIDTH = 20;

    static final SparseSums NONE = new SparseSums(WIDTH, new int[0], new float[0]);

    private PairSums() {}

    static SparseSums of(List<Rank> readings, Mesh mesh, Mesh before, Layout layout) {
        SparseSums.Builder pairs = new SparseSums.Builder(
                WIDTH, mesh.nodes() * before.stateNodes, Math.min(2 * mesh.nodes(), Rank.total(readings)));
        Located cells = new Located();
        for (Rank rank : readings) {
            if (rank.duration() > 0 && rank.priorDuration() > 0) {
                for (cells.begin(rank.from(), rank.to()); cells.next(); ) {
                    mesh.locate(rank.sheet(), cells);
                    add(rank, cells, mesh.stateNodes, before, layout, pairs);
                }
            }
        }
        return pairs.build();
    }

    private static void add(
            Rank rank, Located cells, int stateNodes, Mesh before, Layout layout, SparseSums.Builder pairs) {
        Sheet sheet = rank.sheet();
        double duration = rank.duration() / layout.step();
        double perMove = 1 / layout.move();
        double toPriorRate = perMove * layout.step() / rank.priorDuration();
        for (int located = 0; located < cells.count(); located++) {
            int k = cells.from() + located;
            double then = before.position(layout.wrap().state(sheet.state[k] - sheet.priorMove[k]));
            int at = pairs.find(
                    (stateNodes * cells.label[located] + cells.state[located]) * before.stateNodes + (int) then);
            double[] sums = pairs.sums();
            double a = cells.inLabel[located];
            double b = cells.inState[located];
            double c = then - Math.floor(then);
            double exposure = sheet.weight[k] * duration;
            Corners.spread(sums, at, at + 2, 1, b, c, exposure * (1 - a) * (1 - a));
            Corners.spread(sums, at + 4, at + 6, 1, b, c, exposure * (1 - a) * a);
            Corners.spread(sums, at + 8, at + 10, 1, b, c, exposure * a * a);
            Corners.spread(sums, at + MOVES, at + MOVES + 2, 1, a, c, sheet.weight[k] * perMove * sheet.move[k]);
            Corners.spread(
                    sums, at + PRIOR_RATES, at + PRIOR_RATES + 2, 1, a, b, exposure * toPriorRate * sheet.priorMove[k]);
        }
    }
}
