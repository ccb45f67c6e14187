package graphon.numerics.intake;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;

/**
 * Maps the user's labels to places in [0, 1].
 *
 * @param length the range of a line, or the way once round a ring
 * @param spacing the mean distance between neighbouring distinct labels, as a share of the length
 */
public record LabelAxis(double low, double length, boolean ring, double spacing) {
    static LabelAxis of(Model model, Interval range, int distinct) {
        double extent = range.length() > 0 ? range.length() : 1;
        double gap = extent / Math.max(1, distinct - 1);
        boolean ring = model.topology() == Topology.RING;
        double length = ring ? model.ringLength().orElse(extent + gap) : extent;
        if (length < range.length()) {
            throw new InputException("The labels span " + Numbers.brief(range.length())
                    + ", which is more than the --ring-length of " + Numbers.brief(length) + ".");
        }
        return new LabelAxis(range.low(), length, ring, gap / length);
    }

    public double place(double label) {
        return (label - low) / length;
    }

    public double label(double place) {
        return low + place * length;
    }

    /** Whether a label is on the axis, allowing for rounding at its far end. */
    public boolean holds(double label) {
        return label >= low && label - low <= length * (1 + 1e-12);
    }

    /** The signed way from one place to another. */
    public double offset(double from, double to) {
        double offset = to - from;
        return ring ? offset - Math.rint(offset) : offset;
    }

    /** The largest lag between two places. */
    public double reach() {
        return ring ? 0.5 : 1;
    }
}
