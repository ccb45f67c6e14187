package graphon.protocol.table;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calendar times that can be read in only one way, as seconds since 1970. One with no offset is taken as UTC. */
public final class CalendarTime {
    private static final String CLOCK = "(\\d{1,2}):(\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?))?";
    private static final Pattern TIME_OF_DAY = Pattern.compile(CLOCK);
    private static final Pattern DATE = Pattern.compile(
            "(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})(?:[Tt ] *" + CLOCK + ")? ?(?:Z|z|UTC|([+-]\\d\\d(?::?\\d\\d)?))?");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d{1,2}[-/. ](\\d{1,2}|\\p{L}{3,9})[-/. ]\\d{2,4}\\b.*");

    private static final Pattern DAY_FIRST =
            Pattern.compile("(\\d{1,2})(?:\\.(\\d{1,2})\\.|[- ](\\p{L}{3})\\p{L}*[- ])(\\d{4})(.*)");
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

    private CalendarTime() {}

    public static OptionalDouble seconds(String text) {
        Matcher parts = DATE.matcher(yearFirst(text));
        if (!parts.matches()) {
            return OptionalDouble.empty();
        }
        try {
            LocalDate date = LocalDate.of(whole(parts, 1), whole(parts, 2), whole(parts, 3));
            ZoneOffset offset = parts.group(7) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(7));
            double clock = parts.group(4) == null ? 0 : clock(parts, 4);
            return Double.isNaN(clock)
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(date.toEpochSecond(LocalTime.MIDNIGHT, offset) + clock);
        } catch (DateTimeException noSuchDay) {
            return OptionalDouble.empty();
        }
    }

    /** With dots the day always comes first, and a month's name cannot be mistaken. */
    private static String yearFirst(String text) {
        Matcher parts = DAY_FIRST.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        int month = parts.group(2) != null
                ? whole(parts, 2)
                : MONTHS.indexOf(parts.group(3).toLowerCase(Locale.ROOT)) + 1;
        return parts.group(4) + "-" + month + "-" + parts.group(1) + parts.group(5);
    }

    /** Seconds since midnight, for a time of day in a column of its own. */
    static OptionalDouble secondsOfDay(String text) {
        Matcher parts = TIME_OF_DAY.matcher(text);
        return parts.matches() && !Double.isNaN(clock(parts, 1))
                ? OptionalDouble.of(clock(parts, 1))
                : OptionalDouble.empty();
    }

    /** Whether it is a date that gives the year last, which may have the day or the month first. */
    static boolean hasYearLast(String text) {
        return YEAR_LAST.matcher(text).matches();
    }

    public static String iso(double seconds) {
        return Instant.ofEpochMilli(Math.round(seconds * 1000)).toString();
    }

    /** Loggers write the end of a day as 24:00. */
    private static double clock(Matcher parts, int first) {
        double seconds = parts.group(first + 2) == null
                ? 0
                : Double.parseDouble(parts.group(first + 2).replace(',', '.'));
        double total = 3600 * whole(parts, first) + 60 * whole(parts, first + 1) + seconds;
        return whole(parts, first + 1) < 60 && seconds < 61 && total <= 86_400 ? total : Double.NaN;
    }

    private static int whole(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }
}
