package graphon.numerics.frames;

import graphon.numerics.Corners;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
import java.util.List;

/**
 * A crowd's sums by cell of its mesh, each cell known by its lowest node. A state is a way a through its cell in label and b
 * in state, so its corner 2 i + j has the weight φ = aᵢ bⱼ, where a₀ = 1 - a and a₁ = a. A cell holds
 *
 * <pre>
 *   3 (i + i') + j + j'   Σ w Δt φ φ', for the corners 2 i + j and 2 i' + j'
 *   MOVES + corner        Σ w Δt y φ
 *   MASS + corner         Σ φ, over the present states
 *   SQUARES               Σ w Δt y²
 * </pre>
 *
 * Cost: 18 additions a reading.
 */
public final class CellSums {
    public static final int MOVES = 9;
    public static final int MASS = 13;
    public static final int SQUARES = 17;
    public static final int WIDTH = 18;

    private CellSums() {}

    static SparseSums of(List<Rank> readings, List<Rank> standing, Bins.Plan plan, Layout layout) {
        Mesh mesh = plan.mesh();
        SparseSums.Builder cells =
                new SparseSums.Builder(WIDTH, mesh.nodes(), Math.min(mesh.nodes(), Rank.total(readings)));
        for (Rank rank : standing) {
            add(rank, 1, 0, 0, mesh, cells);
        }
        for (Rank rank : readings) {
            double duration = rank.duration() / layout.step();
            add(rank, rank.time() == plan.time() ? 1 : 0, duration, duration > 0 ? 1 / layout.move() : 0, mesh, cells);
        }
        return cells.build();
    }

    private static void add(
            Rank rank, double mass, double duration, double perMove, Mesh mesh, SparseSums.Builder cells) {
        Sheet sheet = rank.sheet();
        double toRate = duration > 0 ? perMove / duration : 0;
        for (int k = rank.from(); k < rank.to(); k++) {
            double inLabel = mesh.labelPosition(sheet.place[k]);
            double inState = mesh.position(sheet.state[k]);
            int at = cells.find(mesh.stateNodes * (int) inLabel + (int) inState);
            double[] sums = cells.sums();
            double a = inLabel - Math.floor(inLabel);
            double b = inState - Math.floor(inState);
            double weight = sheet.weight[k];
            double move = sheet.move[k];
            double moved = weight * move * perMove;
            sums[at + SQUARES] += moved * move * toRate;
            double high = weight * duration * a;
            double low = weight * duration - high;
            addProducts(sums, at, low - low * a, b);
            addProducts(sums, at + 3, low * a, b);
            addProducts(sums, at + 6, high * a, b);
            Corners.spread(sums, at + MOVES, at + MOVES + 2, 1, a, b, moved);
            Corners.spread(sums, at + MASS, at + MASS + 2, 1, a, b, mass);
        }
    }

    private static void addProducts(double[] sums, int at, double value, double b) {
        sums[at] += value * ((1 - b) * (1 - b));
        sums[at + 1] += value * ((1 - b) * b);
        sums[at + 2] += value * (b * b);
    }

    /** By node. */
    static double[] mass(SparseSums cells, Mesh mesh) {
        double[] mass = new double[mesh.nodes()];
        for (int entry = 0; entry < cells.size(); entry++) {
            for (int corner = 0; corner < 4; corner++) {
                mass[mesh.corner(cells.key()[entry], corner)] += cells.value()[entry * WIDTH + MASS + corner];
            }
        }
        return mass;
    }
}
