package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.basis.FreeBasis;
import graphon.numerics.intake.Layout;
import org.ejml.simple.SimpleMatrix;

/** The drift that no interaction explains, a(u, x), by label and state: along the first axis, the others at their middle. */
public record FreeTerm(double[] label, double[] state, double[][] value) {
    private static final int LABELS = 17;
    private static final int STATES = 33;

    static FreeTerm of(Design design, Fit fit, Layout layout, Interval labelRange) {
        FreeBasis free = design.free();
        SimpleMatrix coefficients =
                fit.theta().rows(design.pairs(), design.unknowns()).scale(layout.move() / layout.step());
        coefficients.reshape(free.labelSplines().count(), free.fields());
        double[] labels = labelRange.points(LABELS);
        double[] states = free.ranges().get(0).points(STATES);
        SimpleMatrix byState = Matrices.rows(states, x -> {
            double[] state =
                    free.ranges().stream().mapToDouble(Interval::middle).toArray();
            state[0] = x;
            return free.fields(state, 0);
        });
        SimpleMatrix byLabel = Matrices.rows(
                labels, label -> free.labelSplines().values(layout.labels().place(label)));
        return new FreeTerm(
                labels,
                states,
                byLabel.mult(coefficients).mult(byState.transpose()).toArray2());
    }
}
