package graphon.numerics.paper;

import graphon.numerics.Curve;
import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.fields.FieldGrid;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.fields.Smoothing;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.LabelAxis;
import graphon.numerics.intake.Layout;
import graphon.numerics.sums.History;
import java.util.Optional;

/** Runs {@link PaperGraphon} on the kernel estimates of a run's density and drift. */
public final class PaperMethod {
    private static final int TIMES = 24;
    private static final int LABELS = 128;
    private static final int STATES = 64;

    /** The transform weighs the tails like the bulk, so their noisy drift is damped far more than at a single point. */
    private static final double FLOOR_FACTOR = 20;

    private PaperMethod() {}

    /** Smoothing along the labels would blur g itself, so it is kept narrow and the states are smoothed instead. */
    public static Bandwidths bandwidths(Smoothing chosen) {
        return new Bandwidths(
                chosen.drift().time(),
                chosen.density().label(),
                2 * chosen.density().state());
    }

    /** The graphon by lag, in the user's units, scaled to 1 at lag zero. */
    public static Curve graphon(History history, KernelFields fields, Bandwidths widths, PaperParameters parameters) {
        Layout layout = history.layout();
        if (layout.dimension() > 1 || layout.form() == Form.DIRECTED || layout.form() == Form.GENERAL) {
            throw new InputException("--method paper takes a state of one dimension and the graphon g(|u - v|).");
        }
        LabelAxis axis = layout.labels();
        double middle = history.newest()
                .filter(frame -> !layout.wrap().wraps())
                .map(frame -> frame.moments().get(0).mean())
                .orElse(fields.states().middle());
        double radius = parameters.radius().orElse(fields.states().length() / 2);
        FieldGrid grid = fields.on(
                middles(history.span(), TIMES),
                middles(new Interval(axis.low(), axis.label(1)), LABELS),
                middles(new Interval(middle - radius, middle + radius), STATES),
                widths,
                parameters.densityFloor().orElse(fields.floor(1) * FLOOR_FACTOR));
        double[] g = PaperGraphon.of(grid, axis.ring(), parameters);
        double[] lags = new Interval(0, (g.length - 1) * axis.length() / LABELS).points(g.length);
        return new Curve(lags, g, Optional.empty());
    }

    private static double[] middles(Interval range, int cells) {
        return range.padded(-range.length() / cells / 2).points(cells);
    }
}
