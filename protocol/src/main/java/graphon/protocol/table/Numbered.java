package graphon.protocol.table;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name with a number in it, such as {@code wtr_0.5} or {@code 10Y}. Names of one family differ in the number alone. */
record Numbered(String before, double number, String after) {
    // A hyphen after a letter joins, as in sensor-3; elsewhere it is a minus.
    private static final Pattern NUMBER = Pattern.compile("(?:(?<![\\p{L}\\d])-)?\\d+(?:[.,]\\d+)?");
    private static final Pattern UNIT = Pattern.compile("(?<=\\d.{0,20})[(\\[][^)\\]]*[)\\]]$");

    /** By the last number before any unit in brackets. */
    static Optional<Numbered> of(String name) {
        if (Cells.isNumber(name)) {
            return Optional.of(
                    new Numbered("", Cells.number(name, name.contains(",")).orElseThrow(), ""));
        }
        Matcher unit = UNIT.matcher(name);
        return NUMBER.matcher(name)
                .region(0, unit.find() ? unit.start() : name.length())
                .results()
                .reduce((earlier, later) -> later)
                .map(found -> new Numbered(
                        name.substring(0, found.start()).toLowerCase(Locale.ROOT),
                        Double.parseDouble(found.group().replace(',', '.')),
                        name.substring(found.end()).toLowerCase(Locale.ROOT)));
    }

    String family() {
        return before + "#" + after;
    }
}
