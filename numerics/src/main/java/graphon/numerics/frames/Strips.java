package graphon.numerics.frames;

import graphon.numerics.Located;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Sheet;

/**
 * A first stage of {@link CellSums} for {@linkplain Layout#hasDenseLabels dense labels}. A label counts as lying in the middle
 * of its strip, an eighth of a mesh's cell, so the readings of a strip share their a, and only the powers of b are summed. That
 * adds a variance of 1 / 768 of a cell squared, beside the 1 / 6 of binning itself. Cost: 8 additions a reading.
 */
final class Strips {
    static final int PER_CELL = 8;

    private static final int WIDTH = 8;

    private final Mesh mesh;
    /** By strip and state's cell, in the order in which {@link CellSums#spread} takes them. Each has few terms, so floats do. */
    private final float[] sums;

    Strips(Mesh mesh) {
        this.mesh = mesh;
        sums = new float[PER_CELL * mesh.nodes() * WIDTH];
    }

    /** Moves labels that have been found among the mesh's own cells to the middles of their strips. */
    static void centre(Located cells) {
        for (int k = 0; k < cells.count(); k++) {
            cells.inLabel[k] = middle(Math.min((int) (cells.inLabel[k] * PER_CELL), PER_CELL - 1));
        }
    }

    /** How far through its cell the middle of a strip is. */
    private static double middle(int inCell) {
        return (inCell + 0.5) / PER_CELL;
    }

    /** Adds a chunk whose labels have been found among the strips. */
    void add(Located cells, Sheet sheet, float mass, float duration, double perMove) {
        float perDuration = duration > 0 ? 1 / duration : 0;
        for (int k = 0, from = cells.from(); k < cells.count(); k++) {
            int at = WIDTH * (cells.label[k] * mesh.stateNodes + cells.state[k]);
            float b = cells.inState[k];
            float move = (float) (sheet.move[from + k] * perMove);
            float moved = sheet.weight[from + k] * move;
            float exposure = sheet.weight[from + k] * duration;
            // With the two ends first, the compiler checks no other index.
            sums[at + 7] += moved * move * perDuration;
            sums[at] += exposure;
            sums[at + 1] += exposure * b;
            sums[at + 2] += exposure * b * b;
            sums[at + 3] += moved;
            sums[at + 4] += moved * b;
            sums[at + 5] += mass;
            sums[at + 6] += mass * b;
        }
    }

    void addTo(CellSums cells) {
        for (int strip = 0; strip < PER_CELL * mesh.labelNodes; strip++) {
            addTo(cells, strip);
        }
    }

    private void addTo(CellSums cells, int strip) {
        for (int state = 0; state < mesh.stateNodes; state++) {
            int at = WIDTH * (strip * mesh.stateNodes + state);
            if (sums[at] > 0 || sums[at + 5] > 0) {
                cells.spread(
                        strip / PER_CELL * mesh.stateNodes + state,
                        middle(strip % PER_CELL),
                        sums[at],
                        sums[at + 1],
                        sums[at + 2],
                        sums[at + 3],
                        sums[at + 4],
                        sums[at + 5],
                        sums[at + 6],
                        sums[at + 7]);
            }
        }
    }
}
