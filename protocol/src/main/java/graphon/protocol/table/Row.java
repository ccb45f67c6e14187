package graphon.protocol.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells of one row of a table. They are held as characters and refilled, so reading allocates nothing. */
public final class Row {
    public static final int LONGEST = 1 << 23;
    public static final int MOST_CELLS = 500_000;

    private char[] text = new char[256];
    private int[] ends = new int[16];
    private int cells;
    private long line;
    private @Nullable String flaw;

    /** A row is past a limit. Unlike other faults, this ends the reading. */
    static final class TooLarge extends InputException {
        private static final long serialVersionUID = 1;

        TooLarge(long line) {
            super("Line " + line + " is past the limit of " + Numbers.count(LONGEST) + " characters or "
                    + Numbers.count(MOST_CELLS) + " cells.");
        }
    }

    void begin(long number) {
        line = number;
        cells = 0;
        flaw = null;
    }

    void add(char[] buffer, int from, int to) {
        int end = ends[cells] + to - from;
        if (end > text.length || cells + 2 > ends.length) {
            grow(end);
        }
        System.arraycopy(buffer, from, text, ends[cells], to - from);
        ends[++cells] = end;
    }

    void add(String cell) {
        add(cell.toCharArray(), 0, cell.length());
    }

    void add(Row source, int cell) {
        add(source.text, source.ends[cell], source.ends[cell + 1]);
    }

    /** With a little to spare. */
    boolean hasRoomFor(Row other) {
        return cells == 0
                || (cells + other.cells < MOST_CELLS / 2 && ends[cells] + other.ends[other.cells] < LONGEST / 2);
    }

    /** Marks the row as one whose cells cannot be trusted. */
    void spoil(String why) {
        flaw = why;
    }

    @Nullable
    String flaw() {
        return flaw;
    }

    long line() {
        return line;
    }

    public int size() {
        return cells;
    }

    boolean isBlank() {
        return ends[cells] == 0;
    }

    public String text(int cell) {
        return new String(text, ends[cell], length(cell));
    }

    List<String> texts() {
        return IntStream.range(0, cells).mapToObj(this::text).toList();
    }

    int length(int cell) {
        return ends[cell + 1] - ends[cell];
    }

    char[] characters(int cell) {
        return Arrays.copyOfRange(text, ends[cell], ends[cell + 1]);
    }

    boolean has(int cell, char wanted) {
        int at = ends[cell];
        while (at < ends[cell + 1] && text[at] != wanted) {
            at++;
        }
        return at < ends[cell + 1];
    }

    boolean startsWith(String prefix) {
        return text[0] == prefix.charAt(0) && text(0).startsWith(prefix);
    }

    boolean holds(int cell, char[] expected) {
        // Cells are too short for the library's comparison to pay.
        int from = ends[cell];
        boolean same = ends[cell + 1] - from == expected.length;
        for (int at = 0; same && at < expected.length; at++) {
            same = text[from + at] == expected[at];
        }
        return same;
    }

    /** The quick way for plain decimals. Not a number for anything else, which {@link Cells#number} then judges. */
    double plainNumber(int cell, boolean decimalComma) {
        int from = ends[cell];
        int to = ends[cell + 1];
        if (from == to || text[to - 1] > '9' || text[to - 1] < '0' || text[from] > '9') {
            return Double.NaN;
        }
        char[] digits = decimalComma ? withPoint(cell) : text;
        try {
            return JavaDoubleParser.parseDouble(digits, decimalComma ? 0 : from, to - from);
        } catch (NumberFormatException notPlain) {
            return Double.NaN;
        }
    }

    private char[] withPoint(int cell) {
        char[] digits = characters(cell);
        for (int at = 0; at < digits.length; at++) {
            digits[at] = digits[at] == ',' ? '.' : digits[at] == '.' ? ',' : digits[at];
        }
        return digits;
    }

    public InputException fault(String what) {
        return new InputException(line > 0 ? "Line " + line + ": " + what : what);
    }

    private void grow(int characters) {
        if (characters > LONGEST || cells >= MOST_CELLS) {
            throw new TooLarge(line);
        }
        text = characters > text.length ? Arrays.copyOf(text, Math.min(LONGEST, 2 * characters)) : text;
        ends = cells + 2 > ends.length ? Arrays.copyOf(ends, Math.min(MOST_CELLS + 1, 2 * ends.length)) : ends;
    }
}
