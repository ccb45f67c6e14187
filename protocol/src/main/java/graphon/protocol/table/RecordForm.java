package graphon.protocol.table;

import graphon.protocol.text.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The short way for a JSON record that differs from an earlier one in its numbers and plain texts alone. It judges nothing:
 * the parser has passed all that lies between them, and reads any line that differs there.
 */
final class RecordForm {
    private static final int DIFFERS = -1;
    /** Well within the parser's own limit. */
    private static final int LONGEST_NUMBER = 100;

    /** Before each value, and after the last. A text's quotes are among these. */
    private final List<char[]> between = new ArrayList<>();

    private final BitSet quoted = new BitSet();
    private final char[] line;
    private int seen;
    private boolean plain = true;

    RecordForm(char[] line) {
        this.line = line;
    }

    /** Notes the parser's present token, which is the line's next value. */
    void see(JsonParser json) {
        boolean text = json.currentToken() == JsonToken.VALUE_STRING;
        int from = (int) json.currentTokenLocation().getCharOffset() + (text ? 1 : 0);
        int to = from + json.getStringLength();
        plain &= from >= seen && to == (text ? afterText(line, from) : afterNumber(line, from));
        if (plain) {
            quoted.set(between.size(), text);
            between.add(Arrays.copyOfRange(line, seen, from));
            seen = to;
        }
    }

    /** Adds the values of a line to a row, and says whether it has this form. */
    boolean read(char[] text, Row values) {
        int at = 0;
        for (int value = 0; value < between.size(); value++) {
            char[] before = between.get(value);
            int from = at + before.length;
            if (from > text.length || !Arrays.equals(text, at, from, before, 0, before.length)) {
                return false;
            }
            at = quoted.get(value) ? afterText(text, from) : afterNumber(text, from);
            if (at == DIFFERS) {
                return false;
            }
            values.add(text, from, at);
        }
        return plain && Arrays.equals(text, at, text.length, line, seen, line.length);
    }

    /** A text with an escape or a control character ends there, where no quote follows. */
    private static int afterText(char[] text, int from) {
        int at = from;
        while (at < text.length && text[at] != '"' && text[at] != '\\' && text[at] >= ' ') {
            at++;
        }
        return at;
    }

    private static int afterNumber(char[] text, int from) {
        int first = from < text.length && text[from] == '-' ? from + 1 : from;
        int at = first < text.length && text[first] == '0' ? first + 1 : afterDigits(text, first);
        if (at != DIFFERS && at < text.length && text[at] == '.') {
            at = afterDigits(text, at + 1);
        }
        if (at != DIFFERS && at + 1 < text.length && (text[at] == 'e' || text[at] == 'E')) {
            at = afterDigits(text, at + (text[at + 1] == '-' || text[at + 1] == '+' ? 2 : 1));
        }
        return at - from > LONGEST_NUMBER ? DIFFERS : at;
    }

    private static int afterDigits(char[] text, int from) {
        int at = from;
        while (at < text.length && Cells.isDigit(text[at])) {
            at++;
        }
        return at > from ? at : DIFFERS;
    }
}
