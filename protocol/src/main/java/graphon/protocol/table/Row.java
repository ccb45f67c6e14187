package graphon.protocol.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** A cursor over a text table's rows. The cells of one row are held as characters, so reading allocates nothing. */
final class Row extends CsvCallbackHandler<Row> {
    static final int LONGEST = 1 << 23;
    static final int MOST_CELLS = 500_000;

    private final char separator;
    private final Iterator<Row> rows;
    private char[] text = new char[256];
    private int[] ends = new int[16];
    private int cells;
    private long line;
    private boolean comment;

    Row(InputStream bytes, char separator) {
        this.separator = separator;
        rows = CsvReader.builder()
                .fieldSeparator(separator)
                .commentStrategy(CommentStrategy.READ)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(LONGEST)
                .build(this, bytes)
                .iterator();
    }

    /** Moves to the next row that is not blank. */
    boolean advance() {
        try {
            while (rows.hasNext()) {
                rows.next();
                if (cells > 0 && ends[cells] > 0) {
                    return true;
                }
            }
            return false;
        } catch (CsvParseException e) {
            throw e.getCause() instanceof InputException known
                    ? known
                    : fault("its quotes do not pair up, or a cell is longer than " + Numbers.count(LONGEST)
                            + " characters.");
        }
    }

    long line() {
        return line;
    }

    int size() {
        return cells;
    }

    /** A comment has one cell: its text. */
    boolean isComment() {
        return comment;
    }

    String text(int cell) {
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

    boolean holds(int cell, char[] expected) {
        return Arrays.equals(text, ends[cell], ends[cell + 1], expected, 0, expected.length);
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

    InputException fault(String what) {
        return new InputException("Line " + line + ": " + what);
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        cells = 0;
        comment = false;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        while (from < to && isBlank(buffer[from])) {
            from++;
        }
        while (from < to && isBlank(buffer[to - 1])) {
            to--;
        }
        if (from == to && separator == ' ' && !quoted) {
            return;
        }
        int end = ends[cells] + to - from;
        if (end > text.length || cells + 2 > ends.length) {
            grow(end);
        }
        System.arraycopy(buffer, from, text, ends[cells], to - from);
        ends[++cells] = end;
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\u00a0';
    }

    private void grow(int characters) {
        if (characters > LONGEST || cells >= MOST_CELLS) {
            throw fault("it has more than " + Numbers.count(LONGEST) + " characters or " + Numbers.count(MOST_CELLS)
                    + " cells.");
        }
        text = characters > text.length ? Arrays.copyOf(text, Math.min(LONGEST, 2 * characters)) : text;
        ends = cells + 2 > ends.length ? Arrays.copyOf(ends, Math.min(MOST_CELLS + 1, 2 * ends.length)) : ends;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        addField(buffer, offset, length, false);
        comment = true;
    }

    @Override
    protected void setEmpty() {
        cells = 0;
    }

    @Override
    protected RecordType getRecordType() {
        return cells == 0 ? RecordType.EMPTY : comment ? RecordType.COMMENT : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells;
    }

    @Override
    protected Row buildRecord() {
        return this;
    }
}
