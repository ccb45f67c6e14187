package graphon.protocol.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import graphon.protocol.text.Cells;
import java.nio.charset.StandardCharsets;

/** The cells of {@link PlainRows} that are no short number. What reads or skips one returns where it ends. */
record PlainCells(byte separator, byte point) {
    /** In place of a cell's end: the general reader must take the line. */
    static final int NOT_PLAIN = -1;

    /** In bytes, of the usual marks of a missing state. */
    private static final int LONGEST_GAP = 4;

    /** Finishes a number whose digits have been read, up to any exponent. */
    int readLongNumber(byte[] bytes, int from, int to, long digits, int decimals, double[] values, int line) {
        int minus = NumberForm.minus(bytes[from]);
        int first = from + minus;
        int count = to - first - (decimals > 0 ? 1 : 0);
        for (; count > LongDecimal.MOST_DIGITS && (bytes[first] == '0' || bytes[first] == point); first++) {
            count -= bytes[first] == point ? 0 : 1;
        }
        int end = to;
        int exponent = 0;
        if (bytes[to] == 'e' || bytes[to] == 'E') {
            end += bytes[to + 1] == '-' || bytes[to + 1] == '+' ? 2 : 1;
            if (!Cells.isDigit(bytes[end])) {
                return NOT_PLAIN;
            }
            exponent = bytes[end++] - '0';
            exponent = Cells.isDigit(bytes[end]) ? 10 * exponent + bytes[end++] - '0' : exponent;
            exponent = bytes[to + 1] == '-' ? -exponent : exponent;
        }
        double size = LongDecimal.value(digits, decimals - exponent);
        values[line] = size * (1 - 2 * minus);
        return count > LongDecimal.MOST_DIGITS || Double.isNaN(size) || Cells.isDigit(bytes[end]) ? NOT_PLAIN : end;
    }

    int readAnyNumber(byte[] bytes, int from, int to, double[] values, int line) {
        if (to <= from || point != '.' || bytes[from] > '9' || !Cells.isDigit(bytes[to - 1])) {
            return NOT_PLAIN;
        }
        try {
            values[line] = JavaDoubleParser.parseDouble(bytes, from, to - from);
            return Double.isFinite(values[line]) ? to : NOT_PLAIN;
        } catch (NumberFormatException notPlain) {
            return NOT_PLAIN;
        }
    }

    /** A cell is not plain if it could be quoted, begin a comment or a fence, or be dropped for being blank. */
    int skip(byte[] bytes, int from) {
        int at = endOfCell(bytes, from);
        return bytes[from] == '#' || bytes[from] == '`' || (at == from && separator == ' ') ? NOT_PLAIN : at;
    }

    int endOfCell(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] != separator && bytes[at] >= ' ' && bytes[at] != '"') {
            at++;
        }
        return at;
    }

    boolean isGap(byte[] bytes, int from, int to) {
        return to - from <= LONGEST_GAP
                && (to == from
                        ? separator != ' '
                        : bytes[from] != '#'
                                && Cells.isMissing(new String(bytes, from, to - from, StandardCharsets.ISO_8859_1)));
    }

    boolean isZero(byte[] bytes, int from, int to) {
        boolean zero = to > from && to != from + 2;
        for (int at = from; zero && at < to; at++) {
            zero = bytes[at] == (at == from + 1 ? point : '0');
        }
        return zero;
    }

    static boolean holds(byte[] bytes, int from, int to, char[] text) {
        boolean same = to - from == text.length;
        for (int at = 0; same && at < text.length; at++) {
            same = bytes[from + at] == text[at];
        }
        return same;
    }
}
