package graphon.numerics.frames;

import graphon.numerics.Corners;
import graphon.numerics.Located;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
 * reading, or fewer through {@link Strips}.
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

    private final @Nullable Strips strips;

    private CellSums(Mesh mesh, Layout layout) {
        this.mesh = mesh;
        sums = new double[mesh.nodes() * WIDTH];
        strips = layout.hasDenseLabels() ? new Strips(mesh) : null;
    }

    static SparseSums of(List<Rank> readings, List<Rank> standing, Bins.Plan plan, Layout layout) {
        CellSums all = new CellSums(plan.mesh(), layout);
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
        if (strips != null) {
            strips.addTo(this);
        }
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
            if (strips == null) {
                mesh.locate(rank.sheet(), cells);
                addLocated(rank.sheet(), mass, duration, perMove);
            } else {
                mesh.locateInStrips(rank.sheet(), cells);
                strips.add(cells, rank.sheet(), (float) mass, (float) duration, perMove);
            }
        }
    }

    private void addLocated(Sheet sheet, double mass, double duration, double perMove) {
        double toRate = duration > 0 ? perMove / duration : 0;
        for (int k = 0, from = cells.from(); k < cells.count(); k++) {
            double b = cells.inState[k];
            double move = sheet.move[from + k];
            double moved = sheet.weight[from + k] * move * perMove;
            double exposure = sheet.weight[from + k] * duration;
            spread(
                    cells.label[k] * mesh.stateNodes + cells.state[k],
                    cells.inLabel[k],
                    exposure,
                    exposure * b,
                    exposure * b * b,
                    moved,
                    moved * b,
                    mass,
                    mass * b,
                    moved * move * toRate);
        }
    }

    /** Adds terms in the powers of b to a cell, each times the powers of a. */
    void spread(
            int cell,
            double a,
            double exposure,
            double exposureB,
            double exposureBb,
            double moved,
            double movedB,
            double mass,
            double massB,
            double squares) {
        int at = cell * WIDTH;
        double aa = a * a;
        // With the two ends first, the compiler checks no other index.
        sums[at + SQUARES] += squares;
        sums[at] += exposure;
        sums[at + 1] += exposureB;
        sums[at + 2] += exposureBb;
        sums[at + 3] += exposure * a;
        sums[at + 4] += exposureB * a;
        sums[at + 5] += exposureBb * a;
        sums[at + 6] += exposure * aa;
        sums[at + 7] += exposureB * aa;
        sums[at + 8] += exposureBb * aa;
        sums[at + MOVES] += moved;
        sums[at + MOVES + 1] += movedB;
        sums[at + MOVES + 2] += moved * a;
        sums[at + MOVES + 3] += movedB * a;
        sums[at + MASS] += mass;
        sums[at + MASS + 1] += massB;
        sums[at + MASS + 2] += mass * a;
        sums[at + MASS + 3] += massB * a;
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
