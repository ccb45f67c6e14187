package graphon.numerics.fields;

import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Wrap;
import graphon.numerics.kernel.Lattice;

/** The Epanechnikov kernel K_h(z) = 3/4 · (1 - (z/h)²) / h, sampled at even nodes. */
final class Kernel {
    private Kernel() {}

    static double at(double distance, double halfWidth) {
        double z = distance / halfWidth;
        return Math.abs(z) < 1 ? 0.75 * (1 - z * z) / halfWidth : 0;
    }

    /**
     * The kernel round a point, at the nodes {@code first + k * spacing}, for sums that were binned linearly on them.
     * Binning has already spread each reading with a variance of spacing² / 6, so the kernel is narrowed by as much,
     * and it is scaled to have exactly unit mass on the nodes.
     */
    static double[] onNodes(double centre, double halfWidth, double first, double spacing, int count, Wrap wrap) {
        double narrowed = Math.sqrt(Math.max(spacing * spacing, halfWidth * halfWidth - 5.0 / 6 * spacing * spacing));
        double[] weights = new double[count];
        for (int k = 0; k < count; k++) {
            weights[k] = at(wrap.move(first + k * spacing - centre), narrowed);
        }
        double mass = 1;
        if (narrowed < 64 * spacing) {
            double offset = Math.IEEEremainder(first - centre, spacing);
            mass = 0;
            for (int k = -(int) (narrowed / spacing) - 1; k * spacing <= narrowed + spacing; k++) {
                mass += at(offset + k * spacing, narrowed) * spacing;
            }
        }
        for (int k = 0; k < count; k++) {
            weights[k] /= mass;
        }
        return weights;
    }

    /** The kernel round a place in [0, 1], at a slice's label nodes. */
    static double[] onLabels(double place, double halfWidth, int nodes, LabelAxis axis) {
        return onNodes(place, halfWidth / axis.length(), 0, 1.0 / (nodes - 1), nodes, new Wrap(axis.ring() ? 1 : 0));
    }

    static double[] onLattice(double state, double halfWidth, Lattice lattice, Wrap wrap) {
        return onNodes(state, halfWidth, lattice.node(0), lattice.spacing(), lattice.count(), wrap);
    }
}
