package graphon.numerics.changes;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.intake.LabelAxis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/**
 * g in successive spans of time, on the scale of the whole record's g and with its force. Each is that g plus a smooth
 * departure, which is shrunk towards none where the span says little. Spans are as many as the data can bear.
 *
 * @param value by span and lag
 * @param halfWidth of each span's 95% band, in the root mean square over the lags
 */
public record OverTime(List<Interval> spans, double[] lag, double[][] value, double[] halfWidth) {
    private static final int DIRECTIONS = 12;
    private static final int MOST_SPANS = 32;
    private static final int MOST_LAGS = 64;

    /** As shares of g's peak: the noise that a span may have, and the departure that is expected of one cosine. */
    private static final double NOISE = 0.14;

    private static final double DEPARTURE = 0.2;

    /** Empty where the record is too short for two spans. */
    public static Optional<OverTime> of(Timeline timeline, Curve g, LagBasis basis, LabelAxis axis) {
        List<Ladder.Rung<Evidence>> rungs = timeline.spans().stream()
                .filter(rung -> rung.sums().steps() > 0)
                .toList();
        if (rungs.size() < 2) {
            return Optional.empty();
        }
        double[] points = new Interval(basis.directed() ? -axis.reach() : 0, axis.reach()).points(801);
        SimpleMatrix whole = Matrices.leastSquares(Matrices.rows(points, basis::values), Matrices.rows(points, lag ->
                new double[] {g.interpolate(lag * axis.length())}));
        Evidence all =
                rungs.stream().map(Ladder.Rung::sums).reduce(Evidence::plus).orElseThrow();
        SimpleMatrix f = all.forceFor(whole);
        double peak = Arrays.stream(g.value()).map(Math::abs).max().orElseThrow();
        double[] lags = g.at().length > MOST_LAGS
                ? new Interval(g.at()[0], g.at()[g.at().length - 1]).points(MOST_LAGS)
                : g.at();
        SimpleMatrix smooth = Normal.smoothChanges(basis, DIRECTIONS);
        SimpleMatrix atLags =
                Matrices.rows(lags, lag -> basis.values(lag / axis.length())).mult(smooth);
        SimpleMatrix prior = SimpleMatrix.diag(IntStream.range(0, smooth.getNumCols())
                .mapToDouble(k ->
                        timeline.dispersion() * (1 + Math.pow(k % DIRECTIONS / 5.0, 4)) / Math.pow(DEPARTURE * peak, 2))
                .toArray());
        Function<Evidence, Normal> equations = span -> span.byLag(f).from(whole).along(smooth);
        Normal total = equations.apply(all);
        UnaryOperator<SimpleMatrix> covariance = gram -> Matrices.inverse(gram.plus(prior));
        ToDoubleFunction<SimpleMatrix> noise = spread -> Math.sqrt(timeline.dispersion()
                * Matrices.sandwich(atLags.transpose(), spread).trace()
                / lags.length);
        int count = MOST_SPANS;
        while (count > 2 && noise.applyAsDouble(covariance.apply(total.gram().divide(count))) > NOISE * peak) {
            count--;
        }
        List<Evidence> spans = grouped(rungs, all.steps() / count, timeline.changes());
        double[][] value = new double[spans.size()][];
        double[] halfWidth = new double[spans.size()];
        for (int k = 0; k < spans.size(); k++) {
            // About the mean of all spans, so that a bias which they share cancels.
            Normal own = equations.apply(spans.get(k)).from(total.solution());
            SimpleMatrix spread = covariance.apply(own.gram());
            value[k] = Matrices.entries(atLags.mult(spread.mult(own.moment())));
            Matrices.addScaled(
                    value[k], 1, Arrays.stream(lags).map(g::interpolate).toArray());
            halfWidth[k] = Curve.Z95 * noise.applyAsDouble(spread);
        }
        return Optional.of(new OverTime(spans.stream().map(Evidence::span).toList(), lags, value, halfWidth))
                .filter(found -> spans.size() > 1);
    }

    private static List<Evidence> grouped(List<Ladder.Rung<Evidence>> rungs, double steps, List<Change> changes) {
        List<Evidence> groups = new ArrayList<>();
        for (int k = 0; k < rungs.size(); k++) {
            Ladder.Rung<Evidence> rung = rungs.get(k);
            long regimeEnd = changes.stream()
                    .mapToLong(Change::block)
                    .filter(block -> block > rung.first())
                    .min()
                    .orElse(Long.MAX_VALUE);
            double left = rungs.stream()
                    .skip(k)
                    .filter(later -> later.first() < regimeEnd)
                    .mapToDouble(later -> later.sums().steps())
                    .sum();
            boolean full =
                    !groups.isEmpty() && groups.getLast().steps() + rung.sums().steps() / 2 > steps && left > steps / 2;
            boolean begins =
                    groups.isEmpty() || full || changes.stream().anyMatch(change -> change.block() == rung.first());
            groups.add(begins ? rung.sums() : groups.remove(groups.size() - 1).plus(rung.sums()));
        }
        return groups;
    }
}
