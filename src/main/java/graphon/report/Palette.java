package graphon.report;

import graphon.numerics.Interval;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Colours for a range of values, in a fixed number of steps. Both kinds read in grey and to the colour-blind. */
record Palette(Interval range, List<Integer> anchors) {
    static final int STEPS = 32;

    /** Points along Matplotlib's viridis, and along ColorBrewer's RdBu. */
    private static final List<Integer> VIRIDIS = List.of(0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725);

    private static final List<Integer> BLUE_TO_RED = List.of(0x2166ac, 0x92c5de, 0xf7f7f7, 0xf4a582, 0xb2182b);

    /** From zero, or the least value if that is below it. */
    static Palette rising(DoubleStream values) {
        DoubleSummaryStatistics all = values.filter(Double::isFinite).summaryStatistics();
        return new Palette(new Interval(Math.min(0, all.getMin()), Math.max(Double.MIN_NORMAL, all.getMax())), VIRIDIS);
    }

    /** Round zero. The largest hundredth of the sizes is left off the scale, being mostly noise. */
    static Palette signed(DoubleStream values) {
        double[] sizes = values.filter(Double::isFinite).map(Math::abs).sorted().toArray();
        double most = Math.max(Double.MIN_NORMAL, sizes.length == 0 ? 1 : sizes[(int) (0.99 * sizes.length)]);
        return new Palette(new Interval(-most, most), BLUE_TO_RED);
    }

    /** Minus one for a value that is not known. */
    int step(double value) {
        return Double.isFinite(value)
                ? Math.min(STEPS - 1, (int) (STEPS * (range.clamp(value) - range.low()) / range.length()))
                : -1;
    }

    String colour(int step) {
        double position = (step + 0.5) / STEPS * (anchors.size() - 1);
        int below = (int) position;
        int mixed = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            int low = (anchors.get(below) >> shift) & 0xff;
            int high = (anchors.get(below + 1) >> shift) & 0xff;
            mixed |= (int) Math.round(low + (position - below) * (high - low)) << shift;
        }
        return "#" + java.util.HexFormat.of().toHexDigits(mixed).substring(2);
    }
}
