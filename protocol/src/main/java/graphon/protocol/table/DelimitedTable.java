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
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A text table with commas or another separator between its cells. */
public final class DelimitedTable implements Table {
    private static final int FIRST_LOOK = 1 << 16;
    private static final int LARGEST_PIECE = 1 << 16;
    private static final int WORTH_A_PIECE = 32;

    /** These begin with #, like a comment. */
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("N/A|NAME\\?|[A-Z/0]{3,8}!|#{3,}[,;\t]");

    private final Preamble preamble;
    private final Lines lines;
    private final Row row = new Row();
    private final char[] firstName;
    private Splitter splitter;

    /** In bytes. Pieces grow while the short way takes nothing, since each has a cost of its own. */
    private int piece;

    private DelimitedTable(Preamble preamble, byte[] head, InputStream rest) {
        this.preamble = preamble;
        firstName = preamble.header().stream().findFirst().orElse("").toCharArray();
        boolean whole = ClosedQuotes.isWide(head[0]);
        lines = whole ? new Lines(new byte[0], InputStream.nullInputStream()) : new Lines(head, rest);
        InputStream first =
                whole ? new SequenceInputStream(new ByteArrayInputStream(head), rest) : lines.take(head.length);
        splitter = new Splitter(new ClosedQuotes(first, separator(), preamble.firstLine() - 1), separator(), row, 0);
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
        Table table = new DelimitedTable(preamble, head.toByteArray(), bytes);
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

    char separator() {
        return preamble.separator();
    }

    @Override
    public boolean advance() {
        return advance(unread -> false) == Next.ROW;
    }

    enum Next {
        ROW,
        /** There are more lines, but the shorter way has had its fill, and no row has been read. */
        PAUSE,
        END
    }

    /** Wherever a piece of the text ends, a shorter way may first take lines of its own. It says whether to pause. */
    Next advance(Predicate<Lines> shortWay) {
        while (!advanceInPiece()) {
            long passed = lines.passed();
            boolean full = shortWay.test(lines);
            if (!lines.hasMore()) {
                return Next.END;
            }
            if (full) {
                return Next.PAUSE;
            }
            piece = lines.passed() - passed >= WORTH_A_PIECE ? 0 : Math.min(LARGEST_PIECE, 2 * piece + 64);
            passed = lines.passed();
            splitter = new Splitter(new ClosedQuotes(lines.take(piece), separator(), 0), separator(), row, passed);
        }
        return Next.ROW;
    }

    /** Moves past comments, and past the header where files were joined. */
    private boolean advanceInPiece() {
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
