package graphon.protocol.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Calendar times in their usual spellings, as seconds since 1970. */
public final class CalendarTime {
    private static final String CLOCK =
            "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:[.,]\\d+)?))? ?(?<half>[ap])?(?:\\.?m\\.?)?";
    private static final String ZONE = " ?(?<utc>z|utc|gmt)?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern TIME_OF_DAY = pattern(CLOCK);
    private static final Pattern DATE = pattern("(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
            + "(?<first>\\d{1,4}|[a-z]{3,9})(?<mark>[-/. 年]) ?(?<middle>\\d{1,2}|[a-z]{3,9})[-/., 月] ?(?<last>\\d{1,4})日?"
            + "(?:[t, _] *" + CLOCK + ")?" + ZONE);
    private static final Pattern COMPACT = pattern("(\\d{4})(\\d\\d)(\\d\\d)(?:t?(\\d\\d)(\\d\\d)(\\d\\d)?)?(z?)");
    private static final int LONGEST = 60;
    private static final int DAY = 86_400;

    /** A year of two digits from this one on is in the last century, as in POSIX. */
    private static final int PIVOT = 69;

    private CalendarTime() {}

    /** A time that is either placed by its own offset, or local and counted as if it were UTC. */
    public record Stamp(double seconds, boolean local) {}

    /** A date's three fields as they are written, where only an order can tell which is which. */
    public record Fields(int first, int middle, int last, boolean shortYear) {}

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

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
        if (text.length() > LONGEST) {
            return Optional.empty();
        }
        Matcher parts = DATE.matcher(text);
        if (!parts.matches()) {
            return compact(text);
        }
        try {
            Optional<Fields> open = open(parts);
            Optional<LocalDate> date =
                    open.isPresent() ? order.map(known -> date(known, open.get())) : Optional.of(plainDate(parts));
            String offset = parts.group("offset");
            double clock = parts.group("hour") == null ? 0 : clock(parts);
            return date.filter(day -> !Double.isNaN(clock))
                    .map(day -> new Stamp(
                            day.toEpochSecond(
                                            LocalTime.MIDNIGHT, offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset))
                                    + clock,
                            offset == null && parts.group("utc") == null));
        } catch (DateTimeException | NumberFormatException noSuchDay) {
            return Optional.empty();
        }
    }

    private static Optional<Stamp> compact(String text) {
        Matcher parts = COMPACT.matcher(text);
        if (!parts.matches() || !(text.startsWith("19") || text.startsWith("20"))) {
            return Optional.empty();
        }
        String clock = parts.group(4) == null ? "" : parts.group(6) == null ? " $4:$5" : " $4:$5:$6";
        return stamp(parts.replaceFirst("$1-$2-$3" + clock + "$7"), Optional.empty());
    }

    /** The fields of a date such as 03/04/2024, whose order its spelling leaves open. */
    public static Optional<Fields> open(String text) {
        return Optional.of(text)
                .filter(brief -> brief.length() <= LONGEST)
                .map(DATE::matcher)
                .filter(Matcher::matches)
                .flatMap(CalendarTime::open);
    }

    /** With dots and a whole year the day always comes first, and a month's name cannot be mistaken. */
    private static Optional<Fields> open(Matcher parts) {
        String first = parts.group("first");
        String last = parts.group("last");
        boolean open = first.length() <= 2
                && !isWord(parts.group("middle"))
                && !parts.group("mark").equals(" ")
                && (last.length() == 2
                        || (last.length() == 4 && !parts.group("mark").equals(".")));
        return open
                ? Optional.of(new Fields(
                        Integer.parseInt(first),
                        Integer.parseInt(parts.group("middle")),
                        Integer.parseInt(last),
                        last.length() == 2))
                : Optional.empty();
    }

    private static LocalDate date(DateOrder order, Fields fields) {
        return switch (order) {
            case DMY -> LocalDate.of(year(fields.last), fields.middle, fields.first);
            case MDY -> LocalDate.of(year(fields.last), fields.first, fields.middle);
            case YMD -> LocalDate.of(year(fields.first), fields.middle, fields.last);
        };
    }

    private static LocalDate plainDate(Matcher parts) {
        String first = parts.group("first");
        String middle = parts.group("middle");
        int last = Integer.parseInt(parts.group("last"));
        if (isWord(first)) {
            return LocalDate.of(year(last), month(first), Integer.parseInt(middle));
        }
        if (first.length() == 4) {
            return LocalDate.of(Integer.parseInt(first), month(middle), last);
        }
        if (!isWord(middle)
                && (parts.group("last").length() != 4 || !parts.group("mark").equals("."))) {
            throw new DateTimeException("no year");
        }
        return LocalDate.of(year(last), month(middle), Integer.parseInt(first));
    }

    private static boolean isWord(String field) {
        return field.charAt(0) > '9';
    }

    /** Zero for a word that is no month. */
    private static int month(String field) {
        return isWord(field)
                ? Stream.of(java.time.Month.values())
                        .filter(month -> month.name().startsWith(field.toUpperCase(Locale.ROOT)))
                        .mapToInt(java.time.Month::getValue)
                        .sum()
                : Integer.parseInt(field);
    }

    private static int year(int written) {
        return written > 99 ? written : written + (written < PIVOT ? 2000 : 1900);
    }

    /** Seconds since midnight, for a time of day in a column of its own. */
    public static OptionalDouble secondsOfDay(String text) {
        Matcher parts = TIME_OF_DAY.matcher(text);
        return parts.matches() && !Double.isNaN(clock(parts))
                ? OptionalDouble.of(clock(parts))
                : OptionalDouble.empty();
    }

    public static String iso(double seconds) {
        return Instant.ofEpochMilli(Math.round(seconds * 1000)).toString();
    }

    /** Loggers write the end of a day as 24:00. */
    private static double clock(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        int minute = Integer.parseInt(parts.group("minute"));
        String second = parts.group("second");
        String half = parts.group("half");
        double seconds = second == null ? 0 : Double.parseDouble(second.replace(',', '.'));
        double total = 3600 * (half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0))
                + 60 * minute
                + seconds;
        return minute < 60 && seconds < 61 && total <= DAY && (half == null || hour <= 12) ? total : Double.NaN;
    }
}
