package graphon.numerics.estimate;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import java.util.OptionalDouble;

/**
 * The time that a question is about.
 *
 * @param latest only this much at the end of it
 */
public record Period(OptionalDouble from, OptionalDouble to, OptionalDouble latest) {
    public static final Period ALL = new Period(OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty());

    public Period {
        if (from.isPresent() && to.isPresent() && from.getAsDouble() >= to.getAsDouble()) {
            throw new InputException("--from must be before --to.");
        }
        if (latest.isPresent() && (latest.getAsDouble() <= 0 || from.isPresent())) {
            throw new InputException("--window must be above zero, and takes the place of --from.");
        }
    }

    /** In a record that ends at a given time. */
    public Interval in(double end) {
        double high = to.orElse(Double.POSITIVE_INFINITY);
        return new Interval(
                latest.isPresent() ? Math.min(high, end) - latest.getAsDouble() : from.orElse(Double.NEGATIVE_INFINITY),
                high);
    }
}
