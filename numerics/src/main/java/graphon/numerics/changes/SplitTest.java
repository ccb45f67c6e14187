package graphon.numerics.changes;

import graphon.numerics.Matrices;
import graphon.numerics.basis.LagBasis;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;

/**
 * Tests whether the coupling differs before and after some point among spans of {@link Evidence}. One g ⊗ F is fitted
 * to them all. At each split, both sides get their own smooth departure δ from that g, with covariance V, and
 *
 * <pre>
 *   χ² = (δ_B - δ_A)ᵀ (V_A + V_B)⁻¹ (δ_B - δ_A) / φ
 * </pre>
 *
 * where φ is the spans' own scatter about their side's δ. Cost: O(spans · L²).
 *
 * @param split the index of the first span after the likeliest split
 * @param size see {@link Change}
 */
record SplitTest(int split, double chiSquared, double size, double dispersion) {
    /** The spans before a split also show how much they scatter. */
    static final int FEWEST_BEFORE = 4;

    private static final int DIRECTIONS = 8;
    private static final int SWEEPS = 6;

    /** There must be more spans than {@link #FEWEST_BEFORE}. */
    static SplitTest of(List<Evidence> spans, LagBasis lag) {
        Evidence all = Evidence.total(spans);
        SimpleMatrix smooth = Normal.smoothChanges(lag, DIRECTIONS);
        SimpleMatrix f = Matrices.column(1, 1, 0);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            f = all.forceFor(smooth.mult(all.byLag(f).along(smooth).solution()));
            f = f.divide(f.normF() + Double.MIN_NORMAL);
        }
        SimpleMatrix force = f;
        Normal whole = all.byLag(force);
        SimpleMatrix g = whole.solution();

        List<Normal> parts = spans.stream()
                .map(span -> span.byLag(force).from(g).along(smooth))
                .toList();
        Normal total = parts.stream().reduce(Normal::plus).orElseThrow();
        double ownFits = parts.stream().mapToDouble(Normal::explained).sum();

        Normal before = parts.stream().limit(FEWEST_BEFORE).reduce(Normal::plus).orElseThrow();
        Normal bestBefore = before;
        int best = FEWEST_BEFORE;
        double most = Double.NEGATIVE_INFINITY;
        for (int split = FEWEST_BEFORE; split < parts.size(); before = before.plus(parts.get(split++))) {
            double explained = before.explained() + total.minus(before).explained();
            if (explained > most) {
                most = explained;
                best = split;
                bestBefore = before;
            }
        }
        Normal after = total.minus(bestBefore);
        double freedom = smooth.getNumCols() * (parts.size() - 2.0);
        double dispersion = Math.max(1, (ownFits - most) / freedom);
        SimpleMatrix covariance = bestBefore.covariance().plus(after.covariance());
        SimpleMatrix difference = after.solution().minus(bestBefore.solution());
        double moved = Matrices.quadratic(total.gram(), difference)
                - dispersion * total.gram().mult(covariance).trace();
        double larger = Stream.of(bestBefore, after)
                .mapToDouble(side -> Matrices.quadratic(whole.gram(), g.plus(smooth.mult(side.solution())))
                        - dispersion * total.gram().mult(side.covariance()).trace())
                .max()
                .orElseThrow();
        // A dispersion that rests on few spans may be too small by two of its standard errors.
        double doubt = 1 + 2 * Math.sqrt(2 / freedom);
        return new SplitTest(
                best,
                (most - total.explained()) / dispersion / doubt * DIRECTIONS / smooth.getNumCols(),
                moved > 0 ? Math.sqrt(moved / Math.max(larger, moved / 4)) : 0,
                dispersion);
    }
}
