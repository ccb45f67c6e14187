package graphon.protocol.text;

import graphon.numerics.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name with a number in it, such as {@code wtr_0.5} or {@code 10Y}. Names of one family differ in the number alone. */
public record Numbered(String before, double number, String after) {
    // A hyphen after a letter joins, as in sensor-3; elsewhere it is a minus.
    private static final Pattern NUMBER = Pattern.compile("(?:(?<![\\p{L}\\d])-)?\\d+(?:[.,]\\d+)?");
    private static final Pattern BRACKETED_UNIT = Pattern.compile("(?<=\\d.{0,20})[(\\[](?!\\d+[)\\]])[^)\\]]*[)\\]]$");
    private static final Pattern UNIT = Pattern.compile("[ _]?(\\p{L}+?)s?(?!\\p{L})(.*)");
    private static final int LONGEST = 400;

    /** In years and in metres. Whether {@code m} is a month or a metre shows only beside another unit. */
    private static final List<Map<String, Double>> SIZES = List.of(
            Map.of(
                    "d",
                    1 / 365.25,
                    "day",
                    1 / 365.25,
                    "w",
                    7 / 365.25,
                    "wk",
                    7 / 365.25,
                    "week",
                    7 / 365.25,
                    "m",
                    1 / 12.0,
                    "mo",
                    1 / 12.0,
                    "month",
                    1 / 12.0,
                    "y",
                    1.0,
                    "yr",
                    1.0),
            Map.of("mm", 1e-3, "cm", 1e-2, "dm", 0.1, "m", 1.0, "km", 1e3, "in", 0.0254, "ft", 0.3048));

    /** By the last number before any unit in brackets. */
    public static Optional<Numbered> of(String name) {
        if (name.length() > LONGEST) {
            return Optional.empty();
        }
        if (Cells.isNumber(name)) {
            return Optional.of(
                    new Numbered("", Cells.number(name, name.contains(",")).orElseThrow(), ""));
        }
        Matcher unit = BRACKETED_UNIT.matcher(name);
        return NUMBER.matcher(name)
                .region(0, unit.find() ? unit.start() : name.length())
                .results()
                .reduce((earlier, later) -> later)
                .map(found -> new Numbered(
                        name.substring(0, found.start()).toLowerCase(Locale.ROOT),
                        Double.parseDouble(found.group().replace(',', '.')),
                        name.substring(found.end()).toLowerCase(Locale.ROOT)));
    }

    /** Of the names that can be converted into the first one's unit, one with the largest unit. */
    public static Numbered inLargestUnit(List<Numbered> names) {
        return names.stream()
                .reduce((largest, name) -> name.ratioTo(largest).orElse(0) > 1 ? name : largest)
                .orElseThrow();
    }

    public String family() {
        return before + "#" + after;
    }

    /** The number in another name's unit; empty if the two differ in more than number and unit. */
    public OptionalDouble in(Numbered other) {
        OptionalDouble ratio = ratioTo(other);
        if (ratio.isEmpty() || ratio.getAsDouble() == 1) {
            return ratio.isEmpty() ? ratio : OptionalDouble.of(number);
        }
        // Rounded, so that 12M is exactly 1Y.
        return OptionalDouble.of(Double.parseDouble(Numbers.significant(number * ratio.getAsDouble(), 14)));
    }

    private OptionalDouble ratioTo(Numbered other) {
        if (!before.equals(other.before) || after.equals(other.after)) {
            return before.equals(other.before) ? OptionalDouble.of(1) : OptionalDouble.empty();
        }
        Matcher own = UNIT.matcher(after.replace("year", "yr"));
        Matcher theirs = UNIT.matcher(other.after.replace("year", "yr"));
        if (!own.matches()
                || !theirs.matches()
                || !own.group(2).equals(theirs.group(2))
                || after.contains("ms") != other.after.contains("ms")) {
            return OptionalDouble.empty();
        }
        return SIZES.stream()
                .filter(sizes -> sizes.containsKey(own.group(1)) && sizes.containsKey(theirs.group(1)))
                .mapToDouble(sizes -> sizes.getOrDefault(own.group(1), 1.0) / sizes.getOrDefault(theirs.group(1), 1.0))
                .findFirst();
    }
}
