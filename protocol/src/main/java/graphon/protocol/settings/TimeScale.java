package graphon.protocol.settings;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.protocol.read.Tick;
import graphon.protocol.text.CalendarTime;
import graphon.protocol.text.Cells;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The unit in which a system's times are counted, and so in which times and durations in its settings are meant.
 *
 * @param calendar times are seconds since 1970, whatever the unit in which they came
 */
public record TimeScale(Tick unit, ZoneId zone, boolean calendar) {
    private static final List<Tick> SPOKEN = List.of(Tick.D, Tick.H, Tick.MIN, Tick.S);

    /** A calendar time, or a number as the input would have it. */
    double instant(String key, String text) {
        OptionalDouble number = Cells.finite(text);
        if (!calendar && number.isPresent()) {
            return number.getAsDouble();
        }
        return CalendarTime.seconds(text, zone).orElseGet(() -> {
            double time = number.orElseThrow(() -> new InputException(
                    key + " needs a number, or a time such as 2024-03-15T14:30, not " + Cells.quote(text) + "."));
            return Tick.ofEpoch(time).orElse(Tick.S).toSeconds(time);
        });
    }

    /** A bare number, or one with a unit such as min, h or d. */
    double duration(String key, String text) {
        return Cells.finite(text).orElseGet(() -> {
            try {
                double seconds = ConfigFactory.parseMap(Map.of("it", text.replaceFirst("min$", "m")))
                                .getDuration("it")
                                .toNanos()
                        / 1e9;
                return calendar ? seconds : seconds / unit.toSeconds(1);
            } catch (ConfigException e) {
                throw new InputException(
                        key + " needs a number, or a duration such as 30min, not " + Cells.quote(text) + ".", e);
            }
        });
    }

    /** A time as people read it. */
    public String show(double time) {
        return calendar ? CalendarTime.iso(time) : Numbers.significant(time, 12);
    }

    /** To about a thousandth of a span. */
    public String showRounded(double time, Interval span) {
        double unit = calendar && span.length() > 36_000
                ? 60
                : Math.pow(10, Math.floor(Math.log10(Math.max(span.length(), Double.MIN_NORMAL)) - 2));
        return show(Math.rint(time / unit) * unit);
    }

    public String showDuration(double span) {
        Tick spoken = SPOKEN.stream()
                .filter(tick -> span >= tick.toSeconds(1))
                .findFirst()
                .orElse(Tick.S);
        return calendar
                ? Numbers.brief(span / spoken.toSeconds(1)) + " "
                        + spoken.name().toLowerCase(Locale.ROOT)
                : Numbers.brief(span);
    }

    /** What follows a rate. */
    public String per() {
        return "per " + (calendar ? Tick.S : unit).noun();
    }
}
