package graphon.numerics.fields;

import graphon.numerics.Interval;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Finds the widths of least risk by stepping one at a time on a geometric grid, with shrinking steps. */
final class WidthSearch {
    private static final double RATIO = 1.12;
    private static final int[] STRIDES = {4, 2, 1};

    private WidthSearch() {}

    static double[] minimise(ToDoubleFunction<double[]> risk, double[] start, List<Interval> limits) {
        Map<List<Double>, Double> known = new HashMap<>();
        Function<int[], double[]> widths = steps -> IntStream.range(0, steps.length)
                .mapToDouble(k -> limits.get(k).clamp(limits.get(k).clamp(start[k]) * Math.pow(RATIO, steps[k])))
                .toArray();
        ToDoubleFunction<int[]> cost = steps -> known.computeIfAbsent(
                Arrays.stream(widths.apply(steps)).boxed().toList(), key -> risk.applyAsDouble(widths.apply(steps)));
        int[] best = new int[start.length];
        for (int stride : STRIDES) {
            for (boolean moved = true; moved; ) {
                moved = false;
                for (int k = 0; k < 2 * best.length; k++) {
                    int[] trial = best.clone();
                    trial[k / 2] += k % 2 == 0 ? stride : -stride;
                    if (cost.applyAsDouble(trial) < cost.applyAsDouble(best)) {
                        best = trial;
                        moved = stride == STRIDES[0];
                    }
                }
            }
        }
        return widths.apply(best);
    }
}
