package graphon.numerics.fields;

import graphon.numerics.Interval;
import graphon.numerics.intake.Layout;
import graphon.numerics.kernel.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Mallows' estimate, up to a constant, of the drift's squared error where the particles spent their time:
 *
 * <pre>
 *   Σ Δt β² - 2 Σ ΔX β + 2 σ² · (the weight that each step has in its own estimate)
 * </pre>
 *
 * Unlike the states, the steps' noises are independent. Time is cut into a few slabs, and β is taken at each one's
 * middle, with the density of that moment as (2.4) has it. Cost: smoothing those slabs.
 */
final class DriftRisk {
    private static final int SLABS = 16;
    private static final int STATE_NODES = 48;

    private final Layout layout;
    private final Interval range;
    private final double diffusion;
    private final double floor;
    private final List<Slab> slabs = new ArrayList<>();

    /** Most trials change another width than that of time. */
    private final Map<Double, List<Plane>> nearByWidth = new HashMap<>();

    private record Slab(double time, Plane whole, Plane middle) {}

    DriftRisk(KernelFields fields, double diffusion) {
        layout = fields.layout();
        range = fields.states();
        floor = fields.floor(1);
        this.diffusion = diffusion;
        List<Slice> slices = fields.slices();
        int labels = slices.get(0).readings().length;

        int count = Math.min(SLABS, slices.size());
        for (int slab = 0; slab < count; slab++) {
            List<Slice> members = slices.subList(slab * slices.size() / count, (slab + 1) * slices.size() / count);
            Plane whole = Plane.empty(labels, STATE_NODES);
            members.forEach(slice -> whole.add(slice, range));
            Plane middle = Plane.empty(labels, STATE_NODES);
            Slice centre = members.get(members.size() / 2);
            middle.add(centre, range);
            slabs.add(new Slab(centre.time(), whole.halved(), middle.halved()));
        }
    }

    double finestState() {
        return range.length() / (STATE_NODES - 1);
    }

    double finestTime() {
        return Math.max(layout.step(), (slabs.getLast().time - slabs.get(0).time) / slabs.size());
    }

    double of(double timeWidth, double labelWidth, double stateWidth) {
        int labels = slabs.get(0).whole.readings().length;
        Smoother smoother = Smoother.of(layout, labels, range, STATE_NODES, labelWidth, stateWidth);
        double own = diffusion * Kernel.at(0, timeWidth) * smoother.ownLabel() * smoother.ownState();
        double risk = 0;
        List<Plane> nearEach = nearByWidth.computeIfAbsent(
                timeWidth,
                width -> slabs.stream().map(slab -> near(slab, width)).toList());
        for (int k = 0; k < slabs.size(); k++) {
            Slab slab = slabs.get(k);
            Plane near = nearEach.get(k);
            IntFunction<double[]> moved = smoother.apply(near.moved(), near.readings());
            double[] exposure = smoother.apply(near.exposure());
            IntFunction<double[]> mass = smoother.apply(slab.middle.mass(), slab.middle.readings());
            double[] readings = smoother.apply(slab.middle.readings());
            for (int u = 0; u < labels; u++) {
                if (slab.whole.exposure()[u] > 0) {
                    risk += atLabel(slab.whole, u, moved.apply(u), exposure[u], mass.apply(u), readings[u], own);
                }
            }
        }
        return risk;
    }

    private Plane near(Slab slab, double timeWidth) {
        Plane near = Plane.empty(slab.whole.readings().length, STATE_NODES);
        for (Slab other : slabs) {
            if (Math.abs(other.time - slab.time) < timeWidth) {
                near.add(Kernel.at(other.time - slab.time, timeWidth), other.whole);
            }
        }
        return near;
    }

    /** One label node's part, from its smoothed sums. */
    private double atLabel(
            Plane whole, int u, double[] moved, double exposure, double[] mass, double readings, double own) {
        double stepLength = whole.exposure()[u] / whole.readings()[u];
        double perReading = readings > 0 ? 1 / readings : 0;
        double risk = 0;
        for (int x = 0; x < STATE_NODES; x++) {
            double gain = 1 / (exposure * Math.max(mass[x] * perReading, floor));
            double drift = gain * moved[x];
            double spent = stepLength * whole.mass()[u][x];
            risk += spent * (drift * drift + 2 * own * gain) - 2 * drift * whole.moved()[u][x];
        }
        return risk;
    }
}
