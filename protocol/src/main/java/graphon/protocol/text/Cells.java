package graphon.protocol.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the text of a cell means. */
public final class Cells {
    private static final Set<String> MISSING = Set.of(
            "", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "--", "–", "—", "?", ".", "nd", "n.d.",
            "n.a.", "missing", "---", "\\n");
    private static final Pattern NUMBER = Pattern.compile("[-+−]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");
    private static final Pattern INFINITY = Pattern.compile("[-+]?inf(inity)?", Pattern.CASE_INSENSITIVE);
    private static final int QUOTED = 40;

    private Cells() {}

    /** A number with a decimal point, as in a setting. */
    public static OptionalDouble finite(String text) {
        OptionalDouble number = number(text.strip(), false);
        return number.isPresent() && Double.isFinite(number.getAsDouble()) ? number : OptionalDouble.empty();
    }

    /** Not a number for a missing value, and empty for text that is neither that nor a number. */
    public static OptionalDouble number(String text, boolean decimalComma) {
        if (isNumber(text) && text.indexOf(decimalComma ? '.' : ',') < 0) {
            return OptionalDouble.of(
                    JavaDoubleParser.parseDouble(text.replace(',', '.').replace('−', '-')));
        }
        if (isMissing(text)) {
            return OptionalDouble.of(Double.NaN);
        }
        return INFINITY.matcher(text).matches() ? OptionalDouble.of(Double.POSITIVE_INFINITY) : OptionalDouble.empty();
    }

    public static boolean isNumber(String text) {
        return text.length() < 400 && mayBeNumber(text) && NUMBER.matcher(text).matches();
    }

    /** Spares most names the pattern, which is slow. */
    private static boolean mayBeNumber(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c > '9' && c != 'e' && c != 'E' && c != '−') {
                return false;
            }
        }
        return true;
    }

    public static boolean isDigit(int character) {
        return (char) (character - '0') < 10;
    }

    public static boolean isMissing(String text) {
        return MISSING.contains(text.toLowerCase(Locale.ROOT));
    }

    /** Whether it is a number or a time. */
    public static boolean isValue(String text) {
        return isNumber(text) || isDate(text) || CalendarTime.secondsOfDay(text).isPresent();
    }

    public static boolean isDate(String text) {
        return !isNumber(text)
                && (CalendarTime.stamp(text, Optional.empty()).isPresent()
                        || CalendarTime.open(text).isPresent());
    }

    /** A user's text, safe and short enough for a message. */
    public static String quote(String text) {
        String shown = text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
    }

    public static String quote(List<String> texts) {
        List<String> shown = texts.size() > 8 ? texts.subList(0, 6) : texts;
        String rest = shown.size() < texts.size() ? " and " + (texts.size() - shown.size()) + " more" : "";
        return shown.stream().map(Cells::quote).collect(Collectors.joining(", ")) + rest;
    }
}
