package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.protocol.text.Cells;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A text table with commas or another separator between its cells. */
public final class DelimitedTable implements Table {
    private static final int FIRST_LOOK = 1 << 16;

    /** These begin with #, like a comment. */
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("N/A|NAME\\?|[A-Z/0]{3,8}!|#{3,}[,;\t]");

    private final Preamble preamble;
    private final Splitter splitter;
    private final Row row;
    private final char[] firstName;

    private DelimitedTable(Preamble preamble, InputStream bytes) {
        this.preamble = preamble;
        splitter = new Splitter(
                new ClosedQuotes(bytes, preamble.separator(), preamble.firstLine() - 1), preamble.separator());
        row = splitter.row;
        firstName = preamble.header().stream().findFirst().orElse("").toCharArray();
    }

    public static Opening open(InputStream bytes) throws IOException {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        Optional<Preamble> found = Optional.empty();
        for (int wanted = FIRST_LOOK; found.isEmpty(); wanted *= 4) {
            if (head.size() > 2 * Row.LONGEST) {
                throw new InputException("Its first lines are past the limit of " + Numbers.count(Row.LONGEST / 2)
                        + " characters each.");
            }
            byte[] part = bytes.readNBytes(wanted);
            head.write(part);
            found = Preamble.of(head.toByteArray(), part.length < wanted);
        }
        Preamble preamble = found.get();
        Table table = new DelimitedTable(
                preamble, new SequenceInputStream(new ByteArrayInputStream(head.toByteArray()), bytes));
        return new Opening(
                table,
                preamble.separatorName(),
                preamble.decimalComma(),
                preamble.named(),
                preamble.units(),
                preamble.rows());
    }

    @Override
    public List<String> header() {
        return preamble.header();
    }

    @Override
    public Row row() {
        return row;
    }

    /** Moves past comments, and past the header where files were joined. */
    @Override
    public boolean advance() {
        while (splitter.advance()) {
            if (splitter.isComment() && SPREADSHEET_ERROR.matcher(row.text(0)).lookingAt()) {
                row.spoil("it starts with a spreadsheet's error value, " + Cells.quote("#" + row.text(0))
                        + ". Correct the cell, or remove the row.");
                return true;
            }
            if (!splitter.isComment() && row.line() >= preamble.firstLine() && !isHeader() && !row.startsWith("```")) {
                return true;
            }
        }
        return false;
    }

    private boolean isHeader() {
        return preamble.named() && row.holds(0, firstName) && row.texts().equals(header());
    }
}
