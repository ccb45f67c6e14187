package graphon.protocol.table;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import graphon.protocol.read.Ids;
import java.util.Optional;
import graphon.protocol.read.ReadOptions;
import graphon.numerics.intake.Readings;
import java.util.Set;
import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/**
 * The short way for a long table's usual line: bare numbers between single separators, read straight from the bytes. It
 * judges nothing. It stops at any other line, which {@link TableReader} then reads.
 */
final class PlainRows {
    /** Such a whole number and these powers are exact doubles, so their quotient is rounded correctly. */
    private static final double[] POWERS = DoubleStream.iterate(1, power -> 10 * power)
            .limit(Ids.EXACT_DIGITS + 1)
            .toArray();

    private static final int NOT_PLAIN = -1;

    private enum Cell {
        NUMBER,
        ID,
        ZERO,
        SAME_DATE,
        SAME_RUN,
        UNUSED
    }

    private final Times times;
    private final byte separator;
    private final byte point;
    private final Cell[] cells;
    private final double[] numbers;
    private final int time;
    private final int id;
    private final int label;
    private final int[] states;
    private final double[] state;
    private char[] runText = {};

    private PlainRows(Opening opening, char separator, Shape.Tall shape, Times times) {
        this.times = times;
        this.separator = (byte) separator;
        point = (byte) (opening.decimalComma() ? ',' : '.');
        time = shape.clock().column().orElseThrow();
        id = shape.id();
        label = shape.label().orElse(id);
        states = shape.values().stream().mapToInt(Integer::intValue).toArray();
        state = new double[states.length];
        cells = new Cell[opening.header().size()];
        numbers = new double[cells.length];
        Arrays.fill(cells, Cell.UNUSED);
        shape.used().forEach(column -> cells[column] = Cell.NUMBER);
        shape.flat().forEach(column -> cells[column] = Cell.ZERO);
        shape.run().ifPresent(column -> cells[column] = Cell.SAME_RUN);
        cells[id] = Cell.ID;
        cells[time] = times.areNumbers() ? Cell.NUMBER : Cell.SAME_DATE;
    }

    /** Empty for a table that needs more than a line's own numbers. */
    static Optional<PlainRows> of(Opening opening, Shape shape, Times times, ReadOptions options) {
        return opening.table() instanceof DelimitedTable table
                        && shape instanceof Shape.Tall tall
                        && tall.clock().column().isPresent()
                        && tall.clock().timeOfDay().isEmpty()
                        && hasOneUseForEachColumn(tall)
                        && options.labels().isEmpty()
                        && !(opening.decimalComma() && table.separator() == ',')
                ? Optional.of(new PlainRows(opening, table.separator(), tall, times))
                : Optional.empty();
    }

    private static boolean hasOneUseForEachColumn(Shape.Tall shape) {
        int labelIsId = shape.label().equals(Optional.of(shape.id())) ? 1 : 0;
        return Set.copyOf(shape.used()).size() + labelIsId == shape.used().size();
    }

    /** Adds the next lines to a batch of one run, for as long as they are plain and it has room. */
    void read(Lines lines, Readings.Builder batch, char[] runName, long run) {
        runText = runName;
        boolean plain = true;
        while (plain && batch.room() > 0 && lines.hasMore()) {
            byte[] bytes = lines.bytes();
            int before = batch.size();
            int at = lines.position();
            while (plain && at < lines.end() && batch.room() > 0) {
                int next = readLine(bytes, at, batch, run);
                plain = next != NOT_PLAIN;
                at = plain ? next : at;
            }
            lines.pass(batch.size() - before, at);
        }
    }

    /** These return where they stopped. */
    private int readLine(byte[] bytes, int from, Readings.Builder batch, long run) {
        int at = readCell(bytes, from, 0);
        for (int column = 1; column < cells.length; column++) {
            if (at == NOT_PLAIN || bytes[at] != separator) {
                return NOT_PLAIN;
            }
            at = readCell(bytes, at + 1, column);
        }
        if (at == NOT_PLAIN || (bytes[at] != '\n' && bytes[at] != '\r')) {
            return NOT_PLAIN;
        }
        for (int axis = 0; axis < states.length; axis++) {
            state[axis] = numbers[states[axis]];
        }
        long particle = Ids.of(numbers[id]);
        double when = cells[time] == Cell.NUMBER ? times.of(numbers[time]) : times.again(Times.series(particle, run));
        batch.add(when, particle, numbers[label] + 0.0, state, 0);
        return bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }

    private int readCell(byte[] bytes, int from, int column) {
        Cell cell = cells[column];
        if (cell == Cell.NUMBER || cell == Cell.ID || cell == Cell.ZERO) {
            int to = readNumber(bytes, from, column);
            boolean fits = cell == Cell.ID ? to - from <= Ids.EXACT_DIGITS : cell == Cell.NUMBER || numbers[column] == 0;
            return fits ? to : NOT_PLAIN;
        }
        return cell == Cell.UNUSED
                ? skip(bytes, from)
                : match(bytes, from, cell == Cell.SAME_RUN ? runText : times.lastText());
    }

    private int readNumber(byte[] bytes, int from, int column) {
        int minus = bytes[from] == '-' ? 1 : 0;
        int at = from + minus;
        long whole = 0;
        for (int digit = bytes[at] - '0'; (char) digit < 10; digit = bytes[++at] - '0') {
            whole = 10 * whole + digit;
        }
        int digits = at - from - minus;
        int decimals = 0;
        if (bytes[at] == point) {
            int first = ++at;
            for (int digit = bytes[at] - '0'; (char) digit < 10; digit = bytes[++at] - '0') {
                whole = 10 * whole + digit;
            }
            decimals = at - first;
            digits = decimals == 0 ? 0 : digits;
        }
        if (digits == 0) {
            return NOT_PLAIN;
        }
        if (digits + decimals > Ids.EXACT_DIGITS || (bytes[at] | ' ') == 'e') {
            return readLongNumber(bytes, from, column);
        }
        numbers[column] = Math.copySign(whole / POWERS[decimals], -minus);
        return at;
    }

    private int readLongNumber(byte[] bytes, int from, int column) {
        int to = skip(bytes, from);
        if (to == NOT_PLAIN || point != '.' || (char) (bytes[to - 1] - '0') >= 10) {
            return NOT_PLAIN;
        }
        try {
            numbers[column] = JavaDoubleParser.parseDouble(bytes, from, to - from);
            return Double.isFinite(numbers[column]) ? to : NOT_PLAIN;
        } catch (NumberFormatException notPlain) {
            return NOT_PLAIN;
        }
    }

    /** A cell is not plain if it could be quoted, begin a comment or a fence, or be dropped for being blank. */
    private int skip(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] != separator && bytes[at] >= ' ' && bytes[at] != '"') {
            at++;
        }
        return bytes[from] == '#' || bytes[from] == '`' || (at == from && separator == ' ') ? NOT_PLAIN : at;
    }

    private int match(byte[] bytes, int from, char[] text) {
        int to = skip(bytes, from);
        boolean same = to - from == text.length;
        for (int at = 0; same && at < text.length; at++) {
            same = bytes[from + at] == text[at];
        }
        return same ? to : NOT_PLAIN;
    }
}
