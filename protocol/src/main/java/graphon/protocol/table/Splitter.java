package graphon.protocol.table;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import graphon.numerics.InputException;
import java.io.InputStream;
import java.util.Iterator;

/** Splits text into lines and cells, and fills one {@link Row} with each line in turn. */
final class Splitter extends CsvCallbackHandler<Row> {
    final Row row;
    private final long linesBefore;
    private final char separator;
    private final Iterator<Row> rows;
    private boolean comment;

    Splitter(InputStream bytes, char separator) {
        this(bytes, separator, new Row(), 0);
    }

    /** For a piece of a text. */
    Splitter(InputStream bytes, char separator, Row row, long linesBefore) {
        this(bytes, separator, '"', row, linesBefore);
    }

    // Without it, text after a closing quote would end the reading instead of damaging one cell.
    @SuppressWarnings("removal")
    private Splitter(InputStream bytes, char separator, char quote, Row row, long linesBefore) {
        this.row = row;
        this.linesBefore = linesBefore;
        this.separator = separator;
        rows = CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quote)
                .commentStrategy(CommentStrategy.READ)
                .detectBomHeader(linesBefore == 0)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowExtraCharsAfterClosingQuote(true)
                .maxBufferSize(Row.LONGEST)
                .build(this, bytes)
                .iterator();
    }

    /** Each line is one cell. */
    static Splitter ofLines(InputStream bytes) {
        return new Splitter(bytes, '\uFFFE', '\uFFFF', new Row(), 0);
    }

    /** Moves to the next row that is not blank. */
    boolean advance() {
        try {
            while (rows.hasNext()) {
                rows.next();
                if (!row.isBlank()) {
                    return true;
                }
            }
            return false;
        } catch (CsvParseException e) {
            throw e.getCause() instanceof InputException known ? known : new Row.TooLarge(row.line());
        }
    }

    /** A comment has one cell: its text. */
    boolean isComment() {
        return comment;
    }

    @Override
    protected void beginRecord(long startingLine) {
        row.begin(linesBefore + startingLine);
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
        if (from < to || separator != ' ' || quoted) {
            row.add(buffer, from, to);
        }
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\u00a0';
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        addField(buffer, offset, length, false);
        comment = true;
    }

    @Override
    protected void setEmpty() {}

    @Override
    protected RecordType getRecordType() {
        return row.size() == 0 ? RecordType.EMPTY : comment ? RecordType.COMMENT : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return row.size();
    }

    @Override
    protected Row buildRecord() {
        return row;
    }
}
