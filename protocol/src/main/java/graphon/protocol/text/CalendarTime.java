package graphon.protocol.text;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.OptionalDouble;

/** Calendar times in their usual spellings, as seconds since 1970. */
public final class CalendarTime {
    static final int DAY = 86_400;

    private CalendarTime() {}

    /** A time that is either placed by its own offset, or local and counted as if it were UTC. */
    public record Stamp(double seconds, boolean local) {}

    /** A date's three fields as they are written, where only an order can tell which is which. */
    public record Fields(int first, int middle, int last, boolean shortYear) {}

    /** A time that can be read in only one way. */
    public static OptionalDouble seconds(String text, ZoneId zone) {
        return stamp(text, Optional.empty()).stream()
                .mapToDouble(stamp -> stamp.seconds
                        - (stamp.local
                                ? zone.getRules()
                                        .getOffset(local(stamp.seconds))
                                        .getTotalSeconds()
                                : 0))
                .findFirst();
    }

    public static boolean isDateAlone(String text) {
        return !text.contains(":")
                && (open(text).isPresent()
                        || stamp(text, Optional.empty())
                                .filter(stamp -> stamp.seconds % DAY == 0)
                                .isPresent());
    }

    public static LocalDateTime local(double seconds) {
        return LocalDateTime.ofEpochSecond((long) Math.floor(seconds), 0, ZoneOffset.UTC);
    }

    /** Empty if it is no time, or needs an order and has none. */
    public static Optional<Stamp> stamp(String text, Optional<DateOrder> order) {
        return new TimeColumn().stamp(text.toCharArray(), order);
    }

    /** The fields of a date such as 03/04/2024, whose order its spelling leaves open. */
    public static Optional<Fields> open(String text) {
        return new TimeColumn().open(text.toCharArray());
    }

    /** Seconds since midnight, for a time of day in a column of its own. */
    public static OptionalDouble secondsOfDay(String text) {
        return new TimeColumn().secondsOfDay(text.toCharArray());
    }

    public static String iso(double seconds) {
        return Instant.ofEpochMilli(Math.round(seconds * 1000)).toString();
    }
}
