package graphon.protocol.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import graphon.numerics.Interval;
import graphon.protocol.text.CalendarTime.Fields;
import graphon.protocol.text.CalendarTime.Stamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where the fields of a calendar time, or of a time of day, lie in its text. Finding that takes a pattern, which is slow, but
 * treats all digits alike; so one spelling reads every text that {@link #fits} it.
 */
final class Spelling {
    private static final String CLOCK =
            "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:[.,]\\d+)?))? ?(?<half>[ap])?(?:\\.?m\\.?)?";
    private static final String ZONE = " ?(?<utc>z|utc|gmt)?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern TIME_OF_DAY = pattern(CLOCK);
    private static final Pattern DATE = pattern("(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
            + "(?<first>\\d{1,4}|[a-z]{3,9})(?<mark>[-/. 年]) ?(?<middle>\\d{1,2}|[a-z]{3,9})[-/., 月] ?(?<last>\\d{1,4})日?"
            + "(?:[t, _] *" + CLOCK + ")?" + ZONE);
    private static final Pattern COMPACT = pattern("(?<first>\\d{4})(?<middle>\\d\\d)(?<last>\\d\\d)"
            + "(?:t?(?<hour>\\d\\d)(?<minute>\\d\\d)(?<second>\\d\\d)?)?(?<utc>z)?");

    /** Other numbers of eight digits are no dates. */
    private static final Interval COMPACT_YEARS = new Interval(1900, 2099);

    private static final int LONGEST = 60;

    /** A year of two digits from this one on is in the last century, as in POSIX. */
    private static final int PIVOT = 69;

    private final char[] example;
    private final boolean compact;
    private final Part first;
    private final Part middle;
    private final Part last;
    private final Part hour;
    private final Part minute;
    private final Part second;
    private final Part half;
    private final Part offset;
    private final boolean local;

    /** Whether only the other dates can tell the order of its fields, as in 03/04/2024. */
    private final boolean open;

    private final Optional<DateOrder> ownOrder;

    /** Of the month that it has by name; zero for a word that is no month. */
    private final int namedMonth;

    /** A field's place in the text. One that is absent has no length, and is worth zero. */
    private record Part(int from, int length, boolean word) {
        static Part of(Matcher parts, String name) {
            String text = parts.namedGroups().containsKey(name) ? parts.group(name) : null;
            return text == null
                    ? new Part(0, 0, false)
                    : new Part(parts.start(name), text.length(), text.charAt(0) > '9');
        }

        String in(char[] text) {
            return new String(text, from, length);
        }

        int number(char[] text) {
            int number = 0;
            for (int at = from; at < from + length; at++) {
                number = 10 * number + text[at] - '0';
            }
            return number;
        }

        int year(char[] text) {
            int written = number(text);
            return written > 99 ? written : written + (written < PIVOT ? 2000 : 1900);
        }
    }

    private Spelling(char[] example, Matcher parts) {
        this.example = example;
        compact = parts.pattern().equals(COMPACT);
        first = Part.of(parts, "first");
        middle = Part.of(parts, "middle");
        last = Part.of(parts, "last");
        hour = Part.of(parts, "hour");
        minute = Part.of(parts, "minute");
        second = Part.of(parts, "second");
        half = Part.of(parts, "half");
        offset = Part.of(parts, "offset");
        local = offset.length == 0 && Part.of(parts, "utc").length == 0;

        // With dots and a whole year the day always comes first, and a month's name cannot be mistaken.
        String mark = Part.of(parts, "mark").in(example);
        boolean dotted = last.length == 4 && mark.equals(".");
        open = first.length <= 2
                && !middle.word
                && !mark.equals(" ")
                && (last.length == 2 || (last.length == 4 && !dotted));
        if (first.word) {
            ownOrder = Optional.of(DateOrder.MDY).filter(order -> !middle.word);
        } else if (first.length == 4) {
            ownOrder = Optional.of(DateOrder.YMD);
        } else {
            ownOrder = Optional.of(DateOrder.DMY).filter(order -> middle.word || dotted);
        }
        namedMonth = first.word || middle.word ? month((first.word ? first : middle).in(example)) : 0;
    }

    static Optional<Spelling> ofDate(String text) {
        return text.length() > LONGEST ? Optional.empty() : of(DATE, text).or(() -> of(COMPACT, text));
    }

    static Optional<Spelling> ofTimeOfDay(String text) {
        return of(TIME_OF_DAY, text);
    }

    private static Optional<Spelling> of(Pattern pattern, String text) {
        Matcher parts = pattern.matcher(text);
        return parts.matches() ? Optional.of(new Spelling(text.toCharArray(), parts)) : Optional.empty();
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    private static int month(String name) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .mapToInt(Month::getValue)
                .sum();
    }

    /** Whether a text differs from the one that was matched in digits alone. */
    boolean fits(char[] text) {
        boolean fits = text.length == example.length;
        for (int at = 0; fits && at < text.length; at++) {
            fits = Cells.isDigit(example[at]) ? Cells.isDigit(text[at]) : text[at] == example[at];
        }
        return fits;
    }

    Optional<Fields> open(char[] text) {
        return open
                ? Optional.of(new Fields(first.number(text), middle.number(text), last.number(text), last.length == 2))
                : Optional.empty();
    }

    Optional<Stamp> stamp(char[] text, Optional<DateOrder> given) {
        Optional<DateOrder> order = open ? given : ownOrder;
        double clock = clock(text);
        if (order.isEmpty() || Double.isNaN(clock) || (compact && !COMPACT_YEARS.contains(first.number(text)))) {
            return Optional.empty();
        }
        try {
            ZoneOffset zone = offset.length == 0 ? ZoneOffset.UTC : ZoneOffset.of(offset.in(text));
            return Optional.of(
                    new Stamp(date(text, order.get()).toEpochSecond(LocalTime.MIDNIGHT, zone) + clock, local));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private LocalDate date(char[] text, DateOrder order) {
        return switch (order) {
            case DMY -> LocalDate.of(last.year(text), month(middle, text), first.number(text));
            case MDY -> LocalDate.of(last.year(text), month(first, text), middle.number(text));
            case YMD ->
                LocalDate.of(open ? first.year(text) : first.number(text), month(middle, text), last.number(text));
        };
    }

    private int month(Part part, char[] text) {
        return part.word ? namedMonth : part.number(text);
    }

    /** Seconds since midnight, or not a number. Loggers write the end of a day as 24:00. */
    double clock(char[] text) {
        int hours = hour.number(text);
        int minutes = minute.number(text);
        double seconds = second.length <= 2
                ? second.number(text)
                : JavaDoubleParser.parseDouble(second.in(text).replace(',', '.'));
        int ofDay = half.length == 0 ? hours : hours % 12 + (Character.toLowerCase(text[half.from]) == 'p' ? 12 : 0);
        double total = 3600 * ofDay + 60 * minutes + seconds;
        return minutes < 60 && seconds < 61 && total <= CalendarTime.DAY && (half.length == 0 || hours <= 12)
                ? total
                : Double.NaN;
    }
}
