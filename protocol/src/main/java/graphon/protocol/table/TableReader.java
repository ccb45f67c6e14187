package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Readings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a long or wide text table as batches of readings, in one pass and in the order of its rows. */
public final class TableReader implements Iterator<Readings> {
    private static final int FIRST_LOOK = 1 << 16;

    /** These begin with #, like a comment. */
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("N/A|NAME\\?|[A-Z/0]{3,8}!|#{3,}[,;\t]");

    private final Opening opening;
    private final Shape shape;
    private final Row row;
    private final RowValues values;
    private final int needed;
    private final int[] stateColumns;
    private final double[] state;
    private final int batchSize;
    private final char[] timeName;
    private boolean more;

    /** The caller closes the stream. */
    public TableReader(InputStream bytes, ColumnChoice choice, int batchSize) throws IOException {
        this.batchSize = batchSize;
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        Optional<Opening> found = Optional.empty();
        for (int wanted = FIRST_LOOK; found.isEmpty(); wanted *= 4) {
            if (head.size() > 2 * Row.LONGEST) {
                throw new InputException(
                        "Its first lines are longer than " + Numbers.count(Row.LONGEST / 2) + " characters each.");
            }
            byte[] part = bytes.readNBytes(wanted);
            head.write(part);
            found = Opening.of(head.toByteArray(), part.length < wanted);
        }
        opening = found.get();
        shape = ShapeFinder.find(opening, choice);
        row = new Row(
                new SequenceInputStream(new ByteArrayInputStream(head.toByteArray()), bytes), opening.separator());
        values = new RowValues(row, opening);
        needed = Collections.max(shape.used()) + 1;
        stateColumns = shape instanceof Shape.Tall tall
                ? tall.state().stream().mapToInt(Integer::intValue).toArray()
                : new int[1];
        state = new double[stateColumns.length];
        timeName = opening.header().get(shape.clock().column()).toCharArray();
        advance();
    }

    public TableAccount account() {
        return TableAccount.of(opening, shape);
    }

    @Override
    public boolean hasNext() {
        return more;
    }

    @Override
    public Readings next() {
        if (!more) {
            throw new NoSuchElementException();
        }
        int perRow = shape instanceof Shape.Wide wide ? wide.sensors().length : 1;
        Readings.Builder batch = new Readings.Builder(Math.max(batchSize, perRow), state.length);
        while (more && batch.room() >= perRow) {
            if (shape instanceof Shape.Tall tall) {
                read(tall, batch);
            } else if (shape instanceof Shape.Wide wide) {
                read(wide, batch);
            }
            advance();
        }
        return batch.build();
    }

    private void read(Shape.Tall tall, Readings.Builder batch) {
        boolean any = false;
        for (int axis = 0; axis < state.length; axis++) {
            state[axis] = values.number(stateColumns[axis]);
            any |= !Double.isNaN(state[axis]);
        }
        if (any) {
            double time = values.time(tall.clock());
            values.identify(tall.id(), tall.label().isEmpty());
            batch.add(
                    time,
                    values.id,
                    tall.label().isPresent() ? values.required(tall.label().getAsInt()) : values.numberInId,
                    state,
                    0);
        }
    }

    private void read(Shape.Wide wide, Readings.Builder batch) {
        double time = Double.NaN;
        for (int sensor = 0; sensor < wide.sensors().length; sensor++) {
            state[0] = values.number(wide.sensors()[sensor]);
            if (!Double.isNaN(state[0])) {
                time = Double.isNaN(time) ? values.time(wide.clock()) : time;
                batch.add(time, sensor, wide.labels()[sensor], state, 0);
            }
        }
    }

    /** Moves to the next row of data, past comments, and past the header where files were joined. */
    private void advance() {
        do {
            more = row.advance();
            if (more
                    && row.isComment()
                    && SPREADSHEET_ERROR.matcher(row.text(0)).lookingAt()) {
                throw row.fault("it starts with a spreadsheet's error value, " + Cells.quote("#" + row.text(0))
                        + ". Correct the cell, or remove the row.");
            }
        } while (more && (row.isComment() || row.line() < opening.firstLine() || isHeader()));
        int width = opening.header().size();
        if (more && (row.size() < needed || (row.size() > width && overflows(width)))) {
            throw row.fault(
                    "it has " + row.size() + (row.size() == 1 ? " cell, " : " cells, ") + Cells.quote(row.texts())
                            + ", but the header has " + width + ". Correct the line, or put # before it.");
        }
    }

    private boolean isHeader() {
        return row.size() >= needed
                && row.holds(shape.clock().column(), timeName)
                && row.texts().equals(opening.header());
    }

    private boolean overflows(int width) {
        return IntStream.range(width, row.size()).anyMatch(cell -> row.length(cell) > 0);
    }
}
