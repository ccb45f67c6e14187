package graphon.numerics.intake;

import graphon.numerics.Interval;
import java.util.Arrays;
import java.util.OptionalInt;

/** The range of a system's labels, and how many distinct ones it has where that is known. */
public record LabelSpan(Interval range, OptionalInt distinct) {
    public static LabelSpan of(double[] labels) {
        double[] sorted = labels.clone();
        Arrays.sort(sorted);
        int distinct = 1;
        for (int i = 1; i < sorted.length; i++) {
            distinct += sorted[i] > sorted[i - 1] ? 1 : 0;
        }
        return new LabelSpan(new Interval(sorted[0], sorted[sorted.length - 1]), OptionalInt.of(distinct));
    }
}
