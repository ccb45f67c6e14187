package graphon.protocol.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Reads one column's cells as {@link CalendarTime} does, but sooner, for it keeps the spellings that it has met. */
public final class TimeColumn {
    /** Enough for every width of month, day and hour, before and after noon. */
    private static final int MOST_KEPT = 16;

    private final Deque<Spelling> dates = new ArrayDeque<>(0);
    private final Deque<Spelling> timesOfDay = new ArrayDeque<>(0);

    public Optional<CalendarTime.Stamp> stamp(char[] text, Optional<DateOrder> order) {
        Optional<Spelling> spelling = spelling(text, dates, Spelling::ofDate);
        return spelling.isPresent() ? spelling.get().stamp(text, order) : Optional.empty();
    }

    public Optional<CalendarTime.Fields> open(char[] text) {
        return spelling(text, dates, Spelling::ofDate).flatMap(spelling -> spelling.open(text));
    }

    public OptionalDouble secondsOfDay(char[] text) {
        Optional<Spelling> spelling = spelling(text, timesOfDay, Spelling::ofTimeOfDay);
        double seconds = spelling.isPresent() ? spelling.get().clock(text) : Double.NaN;
        return Double.isNaN(seconds) ? OptionalDouble.empty() : OptionalDouble.of(seconds);
    }

    private static Optional<Spelling> spelling(
            char[] text, Deque<Spelling> kept, Function<String, Optional<Spelling>> finder) {
        for (Spelling known : kept) {
            if (known.fits(text)) {
                return Optional.of(known);
            }
        }
        Optional<Spelling> found = finder.apply(new String(text));
        found.ifPresent(kept::addFirst);
        if (kept.size() > MOST_KEPT) {
            kept.removeLast();
        }
        return found;
    }
}
