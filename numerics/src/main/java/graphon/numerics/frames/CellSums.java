package graphon.numerics.frames;

import graphon.numerics.Corners;
import graphon.numerics.Located;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * A crowd's sums by cell of its mesh, each cell known by its lowest node. A state is a way a through its cell in label
 * and b in state, so its corner 2 i + j has the weight φ = aᵢ bⱼ, where a₀ = 1 - a and a₁ = a. A cell holds
 *
 * <pre>
 *   3 (i + i') + j + j'   Σ w Δt φ φ', for the corners 2 i + j and 2 i' + j'
 *   MOVES + corner        Σ w Δt y φ
 *   MASS + corner         Σ φ, over the present states
 *   SQUARES               Σ w Δt y²
 * </pre>
 *
 * It sums the powers of a and b, which takes fewer multiplications, and then turns them into these. Cost: 18 additions a
 * reading.
 */
public final class CellSums {
    public static final int MOVES = 9;
    public static final int MASS = 13;
    public static final int SQUARES = 17;
    public static final int WIDTH = 18;

    private final Mesh mesh;
    private final Located cells = new Located();

    /** Dense, so that the loop over the readings calls nothing. */
    private final double[] sums;

    private CellSums(Mesh mesh) {
        this.mesh = mesh;
        sums = new double[mesh.nodes() * WIDTH];
    }

    static SparseSums of(List<Rank> readings, List<Rank> standing, Bins.Plan plan, Layout layout) {
        CellSums all = new CellSums(plan.mesh());
        for (Rank rank : standing) {
            all.add(rank, 1, 0, 0);
        }
        for (Rank rank : readings) {
            double duration = rank.duration() / layout.step();
            all.add(rank, rank.time() == plan.time() ? 1 : 0, duration, duration > 0 ? 1 / layout.move() : 0);
        }
        return all.finish();
    }

    private SparseSums finish() {
        IntArrayList used = new IntArrayList();
        for (int cell = 0; cell < mesh.nodes(); cell++) {
            if (sums[cell * WIDTH] > 0 || sums[cell * WIDTH + MASS] > 0) {
                toCorners(sums, cell * WIDTH);
                System.arraycopy(sums, cell * WIDTH, sums, used.size() * WIDTH, WIDTH);
                used.add(cell);
            }
        }
        return SparseSums.rounded(WIDTH, used.toIntArray(), sums);
    }

    private void add(Rank rank, double mass, double duration, double perMove) {
        for (cells.begin(rank.from(), rank.to()); cells.next(); ) {
            mesh.locate(rank.sheet(), cells);
            addLocated(rank.sheet(), mass, duration, perMove);
        }
    }

    private void addLocated(Sheet sheet, double mass, double duration, double perMove) {
        double toRate = duration > 0 ? perMove / duration : 0;
        for (int k = 0, from = cells.from(); k < cells.count(); k++) {
            int at = WIDTH * (cells.label[k] * mesh.stateNodes + cells.state[k]);
            double a = cells.inLabel[k];
            double b = cells.inState[k];
            double weight = sheet.weight[from + k];
            double move = sheet.move[from + k];
            double moved = weight * move * perMove;
            double exposure = weight * duration;
            double exposureA = exposure * a;
            double exposureAa = exposureA * a;
            double ab = a * b;
            double bb = b * b;
            // With the two ends first, the compiler checks no other index.
            sums[at + SQUARES] += moved * move * toRate;
            sums[at] += exposure;
            sums[at + 1] += exposure * b;
            sums[at + 2] += exposure * bb;
            sums[at + 3] += exposureA;
            sums[at + 4] += exposureA * b;
            sums[at + 5] += exposureA * bb;
            sums[at + 6] += exposureAa;
            sums[at + 7] += exposureAa * b;
            sums[at + 8] += exposureAa * bb;
            sums[at + MOVES] += moved;
            sums[at + MOVES + 1] += moved * b;
            sums[at + MOVES + 2] += moved * a;
            sums[at + MOVES + 3] += moved * ab;
            sums[at + MASS] += mass;
            sums[at + MASS + 1] += mass * b;
            sums[at + MASS + 2] += mass * a;
            sums[at + MASS + 3] += mass * ab;
        }
    }

    /** From the powers 1, a, a² to the weights' products (1 - a)², (1 - a) a, a², and from 1, a to 1 - a, a; b likewise. */
    private static void toCorners(double[] sums, int at) {
        for (int k = 0; k < 3; k++) {
            toProducts(sums, at + 3 * k, 1);
        }
        for (int k = 0; k < 3; k++) {
            toProducts(sums, at + k, 3);
        }
        Corners.fromPowers(sums, at + MOVES);
        Corners.fromPowers(sums, at + MASS);
    }

    private static void toProducts(double[] sums, int at, int stride) {
        sums[at] += sums[at + 2 * stride] - 2 * sums[at + stride];
        sums[at + stride] -= sums[at + 2 * stride];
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
