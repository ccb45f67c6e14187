package graphon.numerics.kernel;

import graphon.numerics.Interval;
import graphon.numerics.intake.Layout;

/**
 * Even nodes along one axis of the state, at {@code origin + (first + k) * spacing}. Spacings are powers of two apart
 * and share an origin, so a coarser lattice's hat functions are exact sums of a finer one's.
 */
public record Lattice(double origin, double spacing, long first, int count) {
    /** The finest lattice that covers a range with its nodes, and is no finer than {@code least}. */
    static Lattice covering(Interval range, double least, int count, Layout layout, int axis) {
        if (layout.wrap().wraps()) {
            return new Lattice(0, layout.wrap().period() / (count - 1), 0, count);
        }
        double origin = layout.usual().get(axis).middle();
        double resolvable = 1e-12 * Math.max(Math.abs(range.high()), Math.abs(origin));
        double needed =
                Math.max(Math.max(range.length() / (count - 3), least), Math.max(layout.move() / 64, resolvable));
        double spacing = Math.scalb(layout.move(), Math.getExponent(needed / layout.move() * (1 - 1e-9)) + 1);
        return new Lattice(origin, spacing, Math.round((range.middle() - origin) / spacing - (count - 1) / 2.0), count);
    }

    public double node(int k) {
        return origin + (first + k) * spacing;
    }

    /** A state in units of nodes. */
    double position(double state) {
        return (state - origin) / spacing - first;
    }

    Interval range() {
        return new Interval(node(0), node(count - 1));
    }
}
