package graphon.numerics.frames;

import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Observations;
import graphon.numerics.kernel.Slice;
import java.util.List;

/**
 * One sampling step of the whole population: the readings from {@code time} up to the next frame, with their steps, and every
 * particle's last state at or before {@code time}. Only those present states may explain the steps: a later one would leak a
 * step's own noise into its regressors.
 */
public sealed interface Frame {
    double time();

    /** Of the readings and the present states, along each axis. */
    List<Moments> moments();

    /** The number of readings. */
    int size();

    /** The number of present states. */
    int company();

    /** About how many entries it keeps in memory. */
    int entries();

    /** Whether it is folded through a mesh. */
    boolean isCrowded();

    StepTotals totals(Layout layout, int axis);

    /** The present states, shared out among the nodes of a mesh. A binned frame takes only its own. */
    double[] mass(Mesh mesh);

    Slice slice(Layout layout);

    /** Reading by reading: for few particles, or a state of several dimensions. */
    record Listed(double time, Observations readings, Observations present, List<Moments> moments) implements Frame {
        @Override
        public int size() {
            return readings.size();
        }

        @Override
        public int company() {
            return present.size();
        }

        @Override
        public int entries() {
            return present.size();
        }

        @Override
        public boolean isCrowded() {
            return present.size() > Layout.FEW;
        }

        @Override
        public StepTotals totals(Layout layout, int axis) {
            return StepSums.of(readings.ranks(), layout, axis).totals(company());
        }

        @Override
        public double[] mass(Mesh mesh) {
            return mesh.bin(present);
        }

        @Override
        public Slice slice(Layout layout) {
            return Slice.of(time, readings.ranks(), moments, layout);
        }
    }

    /** A crowd with a state of one dimension, as sums whose size does not grow with the number of particles. */
    record Binned(Bins.Plan plan, Bins bins, int size, int company) implements Frame {
        @Override
        public double time() {
            return plan.time();
        }

        @Override
        public List<Moments> moments() {
            return List.of(plan.moments());
        }

        @Override
        public int entries() {
            return Math.min(company, bins.cells().size() + bins.pairs().size());
        }

        @Override
        public boolean isCrowded() {
            return true;
        }

        @Override
        public StepTotals totals(Layout layout, int axis) {
            return bins.steps().totals(company);
        }

        @Override
        public double[] mass(Mesh mesh) {
            return CellSums.mass(bins.cells(), mesh);
        }

        @Override
        public Slice slice(Layout layout) {
            return bins.slice();
        }
    }
}
