package graphon.numerics.fields;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.intake.Layout;
import graphon.numerics.kernel.Histogram;
import graphon.numerics.kernel.Lattice;
import graphon.numerics.kernel.Slice;
import graphon.numerics.sums.History;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Bayraktar and Zhou's density (2.2) and drift (2.3, 2.4), from the binned sums:
 *
 * <pre>
 *   μ(t, u, x) = Σ_i J(u - u_i) K(x - X_i(t)) / Σ_i J(u - u_i)
 *   π(t, u, x) = Σ_ik H(t - t_k) J(u - u_i) K(x - X_ik) ΔX_ik / Σ_ik H(t - t_k) J(u - u_i) Δt_ik
 *   β = π / max(μ, κ₀)
 * </pre>
 *
 * For even labels and inner points both denominators equal the paper's n. Dividing by them instead loses no mass at
 * the ends of labels or time, or in gaps. Between two cells of time μ is interpolated. Cost: one pass over the cells
 * within the time bandwidth.
 */
public final class KernelFields {
    /** κ₀, as a share of the density that states would have if spread evenly over their bulk. */
    private static final double FLOOR = 0.02;

    private final Layout layout;
    private final List<Slice> slices;
    private final Slice newest;
    private final List<Interval> bulk;

    /** The density and drift at a point; not a number where no reading is within the bandwidths. */
    public record Value(double density, double[] drift) {}

    public KernelFields(History history) {
        layout = history.layout();
        slices = history.slices();
        Slice last = slices.getLast();
        boolean lumped = last.span().length() >= layout.step();
        newest = history.newest()
                .filter(frame -> lumped)
                .map(frame -> frame.slice(layout))
                .orElse(last);
        bulk = IntStream.range(0, layout.dimension())
                .mapToObj(axis -> slices.stream()
                        .map(slice -> slice.bulk().get(axis))
                        .reduce(Interval::union)
                        .orElseThrow()
                        .padded(layout.move() / 64))
                .toList();
    }

    Layout layout() {
        return layout;
    }

    List<Slice> slices() {
        return slices;
    }

    /** The range of the states along the first axis. */
    public Interval states() {
        return layout.wrap().wraps() ? new Interval(0, layout.wrap().period()) : bulk.get(0);
    }

    /** The default κ₀ for a density over the first so many axes. */
    public double floor(int axes) {
        return FLOOR / bulk.stream().limit(axes).mapToDouble(Interval::length).reduce(1, (a, b) -> a * b);
    }

    public Value at(double time, double label, double[] state, Bandwidths widths, double floor) {
        double place = layout.labels().place(label);
        double[] labels = Kernel.onLabels(place, widths.label(), newest.readings().length, layout.labels());
        double mass = 0;
        double readings = 0;
        for (Share share : round(time)) {
            mass += share.weight * smooth(share.slice, labels, state, widths.state())[0];
            readings += share.weight * Matrices.dot(labels, share.slice.readings());
        }
        double[] moved = new double[1 + state.length];
        double exposure = 0;
        for (Share share : within(time, widths.time())) {
            Matrices.addScaled(moved, share.weight, smooth(share.slice, labels, state, widths.state()));
            exposure += share.weight * Matrices.dot(labels, share.slice.exposure());
        }
        double density = mass / readings;
        double divisor = exposure * Math.max(density, floor);
        return new Value(
                density, Arrays.stream(moved).skip(1).map(sum -> sum / divisor).toArray());
    }

    /** The fields of the state's first coordinate on a grid. */
    public FieldGrid on(double[] times, double[] labels, double[] states, Bandwidths widths, double floor) {
        return on(times, labels, states, widths, floor, false);
    }

    /**
     * The same, with μ smoothed over the same time as π. One instant's μ of a few dozen particles is mostly chance, and to
     * divide by it would draw that chance into the drift.
     */
    public FieldGrid steadyOn(double[] times, double[] labels, double[] states, Bandwidths widths, double floor) {
        return on(times, labels, states, widths, floor, true);
    }

    private FieldGrid on(
            double[] times, double[] labels, double[] states, Bandwidths widths, double floor, boolean steady) {
        double[][] labelWeights = Arrays.stream(labels)
                .mapToObj(label -> Kernel.onLabels(
                        layout.labels().place(label), widths.label(), newest.readings().length, layout.labels()))
                .toArray(double[][]::new);
        Map<Slice, Plane> smoothed = new HashMap<>();
        double[][] byNode = Plane.transpose(labelWeights);
        Map<Lattice, double[][]> stateWeights = new HashMap<>();
        Function<Slice, Plane> smoothing = slice -> Plane.smoothed(
                slice,
                byNode,
                stateWeights.computeIfAbsent(
                        slice.states().lattices().get(0),
                        lattice -> Plane.transpose(Arrays.stream(states)
                                .mapToObj(x -> Kernel.onLattice(x, widths.state(), lattice, layout.wrap()))
                                .toArray(double[][]::new))));
        double[][][] density = new double[times.length][labels.length][states.length];
        double[][][] drift = new double[times.length][labels.length][states.length];
        for (int k = 0; k < times.length; k++) {
            Plane now = Plane.empty(labels.length, states.length);
            (steady ? within(times[k], widths.time()) : round(times[k]))
                    .forEach(share -> now.add(share.weight, smoothed.computeIfAbsent(share.slice, smoothing)));
            Plane near = Plane.empty(labels.length, states.length);
            within(times[k], widths.time())
                    .forEach(share -> near.add(share.weight, smoothed.computeIfAbsent(share.slice, smoothing)));
            for (int u = 0; u < labels.length; u++) {
                for (int x = 0; x < states.length; x++) {
                    density[k][u][x] = now.mass()[u][x] / now.readings()[u];
                    drift[k][u][x] = near.moved()[u][x] / near.exposure()[u] / Math.max(density[k][u][x], floor);
                }
            }
        }
        return new FieldGrid(times, labels, states, density, drift);
    }

    private record Share(Slice slice, double weight) {}

    /** The cells just before and after a time, weighed for interpolation. */
    private List<Share> round(double time) {
        Slice before = slices.get(0);
        for (int cell = 1; cell <= slices.size() && time > before.time(); cell++) {
            Slice after = cell < slices.size() ? slices.get(cell) : newest;
            if (time < after.time()) {
                double share = (time - before.time()) / (after.time() - before.time());
                return List.of(
                        new Share(before, (1 - share) / before.count()), new Share(after, share / after.count()));
            }
            before = after;
        }
        return List.of(new Share(before, 1));
    }

    /** The cells under the time kernel, which is widened where the cells are too long for it. */
    private List<Share> within(double time, double halfWidth) {
        double longest = slices.stream()
                .mapToDouble(slice -> slice.span().length())
                .max()
                .orElseThrow();
        double width = Math.max(halfWidth, longest + 1.01 * layout.step());
        return slices.stream()
                .map(slice -> new Share(slice, Kernel.at(slice.time() - time, width)))
                .filter(share -> share.weight > 0)
                .toList();
    }

    /** Every channel of a slice, summed under the kernels. */
    private double[] smooth(Slice slice, double[] labels, double[] state, double halfWidth) {
        Histogram sums = slice.states();
        double[][] kernels = new double[state.length][];
        Arrays.setAll(
                kernels,
                axis -> Kernel.onLattice(state[axis], halfWidth, sums.lattices().get(axis), layout.wrap()));
        int stateNodes = sums.stateNodes();
        double[] total = new double[sums.channels()];
        for (int entry = 0; entry < sums.size(); entry++) {
            double weight = labels[sums.node()[entry] / stateNodes];
            for (int axis = 0, rest = sums.node()[entry] % stateNodes; weight > 0 && axis < state.length; axis++) {
                weight *= kernels[axis][rest % kernels[axis].length];
                rest /= kernels[axis].length;
            }
            for (int channel = 0; weight > 0 && channel < total.length; channel++) {
                total[channel] += weight * sums.value()[entry * total.length + channel];
            }
        }
        return total;
    }
}
