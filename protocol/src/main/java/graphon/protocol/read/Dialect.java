package graphon.protocol.read;

import graphon.numerics.InputException;
import graphon.protocol.text.DateOrder;
import graphon.protocol.text.Numbered;
import java.util.Optional;
import java.util.OptionalInt;

/** How a system's readings have been written so far, so that the next are read alike. See {@link ReadOptions}. */
public record Dialect(
        Account account,
        Optional<Tick> unit,
        Optional<DateOrder> order,
        Optional<Numbered> labelUnit,
        OptionalInt dimension) {
    /** Refuses an input that cannot be a sequel. */
    public void checkSequel(Account next) {
        if (next.calendar() != account.calendar()) {
            throw new InputException("The times so far were "
                    + (next.calendar()
                            ? "plain numbers, but these are calendar times."
                            : "calendar times, but these are plain numbers."));
        }
    }
}
