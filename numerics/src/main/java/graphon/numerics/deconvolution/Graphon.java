package graphon.numerics.deconvolution;

import graphon.numerics.Curve;
import graphon.numerics.intake.LabelAxis;
import org.ejml.simple.SimpleMatrix;

/** An estimated graphon, in the user's units. */
public sealed interface Graphon {
    /** The weight with which a particle at one label is pulled by one at another. */
    double weight(double on, double from, LabelAxis axis);

    Graphon times(double factor);

    /** g by lag: by |u - v|, or by u - v if some lags are negative. Its scale was set at the lag {@code scaledAt}. */
    record ByLag(Curve curve, double scaledAt) implements Graphon {
        public boolean directed() {
            return curve.at()[0] < 0;
        }

        @Override
        public double weight(double on, double from, LabelAxis axis) {
            double lag = axis.offset(axis.place(from), axis.place(on)) * axis.length();
            return curve.interpolate(directed() ? lag : Math.abs(lag));
        }

        @Override
        public ByLag times(double factor) {
            return new ByLag(curve.scaled(1, factor), scaledAt);
        }
    }

    /** G between ascending labels, each of which stands for those nearest to it. */
    record General(double[] label, double[][] value, double[][] halfWidth) implements Graphon {
        @Override
        public double weight(double on, double from, LabelAxis axis) {
            return value[Curve.nearest(label, on)][Curve.nearest(label, from)];
        }

        @Override
        public General times(double factor) {
            return new General(
                    label,
                    new SimpleMatrix(value).scale(factor).toArray2(),
                    new SimpleMatrix(halfWidth).scale(Math.abs(factor)).toArray2());
        }

        /** The upper edge of the band for a side of 1, and the lower for -1. */
        public double[][] edge(int side) {
            return new SimpleMatrix(value)
                    .plus(side, new SimpleMatrix(halfWidth))
                    .toArray2();
        }
    }
}
