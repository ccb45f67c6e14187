package graphon.numerics.fields;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.kernel.Histogram;
import graphon.numerics.kernel.Lattice;
import graphon.numerics.kernel.Slice;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** σ² by the state's first coordinate, from the slices' squared moves. */
public final class Diffusion {
    private static final int POINTS = 33;

    /** With fewer steps near a state, σ² there is more than a tenth off. */
    private static final double FEWEST_STEPS = 400;

    private Diffusion() {}

    /** At the states that have enough steps, scaled so that its mean over all steps is the fitted σ². */
    public static Optional<Curve> byState(KernelFields fields, double mean) {
        Interval range = fields.states();
        double[] steps = new double[POINTS];
        double[] squares = new double[POINTS];
        for (Slice slice : fields.slices()) {
            Histogram noise = slice.noise();
            Lattice lattice = noise.lattices().get(0);
            for (int entry = 0; entry < noise.size(); entry++) {
                double state = range.clamp(lattice.node(noise.node()[entry] % lattice.count()));
                double position = (state - range.low()) / range.length() * (POINTS - 1);
                int below = Math.min(POINTS - 2, (int) position);
                Plane.spread(steps, below, position - below, noise.value()[2 * entry]);
                Plane.spread(squares, below, position - below, noise.value()[2 * entry + 1]);
            }
        }
        double scale =
                mean * Arrays.stream(steps).sum() / Arrays.stream(squares).sum();
        double[] states = range.points(POINTS);
        int[] known = IntStream.range(0, POINTS)
                .filter(k -> steps[k] >= FEWEST_STEPS && scale * squares[k] > 0)
                .toArray();
        return known.length < 2
                ? Optional.empty()
                : Optional.of(new Curve(
                        Arrays.stream(known).mapToDouble(k -> states[k]).toArray(),
                        Arrays.stream(known)
                                .mapToDouble(k -> scale * squares[k] / steps[k])
                                .toArray(),
                        Optional.empty()));
    }
}
