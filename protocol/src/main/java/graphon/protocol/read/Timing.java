package graphon.protocol.read;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.protocol.text.DateOrder;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How times are read.
 *
 * @param step the time between two rows, or two frame numbers
 * @param start the time of the first row, where there are no times
 * @param unit of numeric times; if empty, those that look like a count from 1970 are one
 * @param order of the fields in dates such as 03/04/2024; if empty, the dates must tell
 */
public record Timing(OptionalDouble step, double start, Optional<Tick> unit, ZoneId zone, Optional<DateOrder> order) {
    public Timing {
        if (!(step.orElse(1) > 0)) {
            throw new InputException("--dt must be above zero.");
        }
    }

    /** The time of a row or frame, in decimals, so that the third step of 0.1 is at 0.3. */
    public double at(double row) {
        return BigDecimal.valueOf(step.orElse(1))
                .multiply(BigDecimal.valueOf(row))
                .add(BigDecimal.valueOf(start))
                .doubleValue();
    }

    public String counted(String what) {
        return what
                + (step.isPresent()
                        ? " times " + Numbers.significant(step.getAsDouble(), 12)
                        : "; --dt gives the step");
    }

    public Timing with(Optional<Tick> foundUnit, Optional<DateOrder> foundOrder) {
        return new Timing(step, start, foundUnit, zone, foundOrder);
    }
}
