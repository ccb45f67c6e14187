package graphon.report;

import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.protocol.text.CalendarTime;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One axis of a chart: its range, and round values at which to mark it. */
record Axis(String title, Interval range, boolean calendar) {
    private static final int MOST_TICKS = 6;
    private static final int MOST_DATES = 4;

    private static final List<Stride> STRIDES = Stream.of(
                    strides(ChronoUnit.SECONDS, "HH:mm:ss", 1, 2, 5, 15, 30),
                    strides(ChronoUnit.MINUTES, "HH:mm", 1, 2, 5, 15, 30),
                    strides(ChronoUnit.HOURS, "d MMM HH:mm", 1, 2, 3, 6, 12),
                    strides(ChronoUnit.DAYS, "d MMM yyyy", 1, 2, 4, 7, 14),
                    strides(ChronoUnit.MONTHS, "MMM yyyy", 1, 2, 3, 6),
                    strides(ChronoUnit.YEARS, "yyyy", 1, 2, 5, 10, 20, 50, 100, 500, 5000))
            .flatMap(strides -> strides)
            .toList();

    record Mark(double value, String text) {}

    private record Stride(ChronoUnit unit, int count, String pattern) {
        double seconds() {
            return (double) unit.getDuration().toSeconds() * count;
        }
    }

    Axis {
        range = range.length() > 0 ? range : range.padded(Math.max(1e-12, Math.abs(range.low()) / 2));
    }

    Axis(String title, Interval range) {
        this(title, range, false);
    }

    private static Stream<Stride> strides(ChronoUnit unit, String pattern, int... counts) {
        return IntStream.of(counts).mapToObj(count -> new Stride(unit, count, pattern));
    }

    /** From 0 at the low end to 1 at the high. */
    double share(double value) {
        return (value - range.low()) / range.length();
    }

    List<Mark> marks() {
        if (calendar) {
            return dates();
        }
        double size = Math.max(Math.abs(range.low()), Math.abs(range.high()));
        double least = range.length() / (size > 1e3 * range.length() || size > 1e6 ? MOST_TICKS / 2.0 : MOST_TICKS);
        double decade = Math.pow(10, Math.floor(Math.log10(least)));
        double step = decade
                * DoubleStream.of(1, 2, 5, 10)
                        .filter(factor -> factor * decade >= least * (1 - 1e-9))
                        .findFirst()
                        .orElse(10);
        double first = Math.ceil(range.low() / step - 1e-9);
        return IntStream.rangeClosed(0, MOST_TICKS)
                .mapToDouble(k -> (first + k) * step + 0.0)
                .filter(value -> value <= range.high() + 1e-9 * step)
                .mapToObj(value -> new Mark(
                        value,
                        Numbers.significant(value, 13)
                                .replaceFirst("e([-+])0", "e$1")
                                .replace('-', '−')))
                .toList();
    }

    private List<Mark> dates() {
        Stride stride = STRIDES.stream()
                .filter(each -> range.length() / each.seconds() <= MOST_DATES)
                .findFirst()
                .orElse(STRIDES.getLast());
        LocalDateTime start = CalendarTime.local(range.low());
        LocalDateTime round = switch (stride.unit) {
            case YEARS ->
                LocalDate.of(start.getYear() / stride.count * stride.count, 1, 1)
                        .atStartOfDay();
            case MONTHS -> LocalDate.of(start.getYear(), 1, 1).atStartOfDay();
            default -> start.truncatedTo(ChronoUnit.DAYS);
        };
        DateTimeFormatter format = DateTimeFormatter.ofPattern(stride.pattern, Locale.ENGLISH);
        return Stream.iterate(round, time -> time.plus(stride.count, stride.unit))
                .dropWhile(time -> time.isBefore(start))
                .map(time -> new Mark((double) time.toEpochSecond(ZoneOffset.UTC), format.format(time)))
                .takeWhile(mark -> mark.value <= range.high())
                .toList();
    }
}
