package graphon.protocol.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.Ids;
import graphon.protocol.read.ReadOptions;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;

/**
 * The short way for a long table's usual line: bare numbers between single separators, read straight from the bytes. It
 * judges nothing. It stops at any other line, which {@link TableReader} then reads.
 */
final class PlainRows {
    /** 1, -1, 10, -10 and so on. These and a short whole number are exact doubles, so their quotient is rounded correctly. */
    private static final double[] POWERS = DoubleStream.iterate(1, power -> power > 0 ? -power : -10 * power)
            .limit(2 * Ids.EXACT_DIGITS + 2)
            .toArray();

    private static final int NOT_PLAIN = -1;
    private static final int AT_ONCE = 256;

    /** A line's numbers are its time, id and label, then its state. A column that gives one has its place for its use. */
    private static final int TIME = 0;

    private static final int ID = 1;
    private static final int LABEL = 2;
    private static final int STATE = 3;
    private static final int NUMBERS = STATE + Readings.MAX_DIMENSION;

    /** The other uses of a column. */
    private static final int UNUSED = -1;

    private static final int ZERO = -2;
    private static final int SAME_DATE = -3;
    private static final int SAME_RUN = -4;

    private final Times times;
    private final byte separator;
    private final byte point;
    private final int[] uses;
    private final int label;
    private final double[] numbers = new double[AT_ONCE * NUMBERS];
    private char[] runText = {};

    private PlainRows(Opening opening, char separator, Shape.Tall shape, Times times) {
        this.times = times;
        this.separator = (byte) separator;
        point = (byte) (opening.decimalComma() ? ',' : '.');
        uses = new int[opening.header().size()];
        Arrays.fill(uses, UNUSED);
        shape.flat().forEach(column -> uses[column] = ZERO);
        shape.run().ifPresent(column -> uses[column] = SAME_RUN);
        shape.label().ifPresent(column -> uses[column] = LABEL);
        shape.values().forEach(column -> uses[column] = STATE + shape.values().indexOf(column));
        uses[shape.id()] = ID;
        uses[shape.clock().column().orElseThrow()] = times.areNumbers() ? TIME : SAME_DATE;
        label = uses[shape.label().orElse(shape.id())];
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
        for (boolean plain = true; plain && batch.room() > 0 && lines.hasMore(); ) {
            int most = Math.min(batch.room(), AT_ONCE);
            int count = scan(lines, most);
            add(count, batch, run);
            plain = count == most || lines.position() == lines.end();
        }
    }

    private void add(int count, Readings.Builder batch, long run) {
        boolean dated = !times.areNumbers();
        for (int first = 0; first < count * NUMBERS; first += NUMBERS) {
            long particle = Ids.of(numbers[first + ID]);
            double time = dated ? times.again(Times.series(particle, run)) : times.of(numbers[first + TIME]);
            batch.add(time, particle, numbers[first + label] + 0.0, numbers, first + STATE);
        }
    }

    /** Passes at most so many plain lines, notes their numbers, and returns their count. One method, for speed. */
    private int scan(Lines lines, int most) {
        byte[] bytes = lines.bytes();
        int end = lines.end();
        int last = uses.length - 1;
        int next = lines.position();
        int count = 0;
        for (int at = next, column = 0; ; at++) {
            int from = at;
            int use = uses[column];
            if (use >= 0) {
                int minus = bytes[at] == '-' ? 1 : 0;
                at += minus;
                long whole = 0;
                int digit = bytes[at] - '0';
                for (; (char) digit < 10; digit = bytes[++at] - '0') {
                    whole = 10 * whole + digit;
                }
                int digits = at - from - minus;
                int decimals = 0;
                if (digit == point - '0' && digits > 0) {
                    int first = ++at;
                    for (digit = bytes[at] - '0'; (char) digit < 10; digit = bytes[++at] - '0') {
                        whole = 10 * whole + digit;
                    }
                    decimals = at - first;
                    digits = decimals;
                }
                if (digits > 0 && at - from <= Ids.EXACT_DIGITS && digit != 'e' - '0' && digit != 'E' - '0') {
                    numbers[count * NUMBERS + use] = whole / POWERS[2 * decimals + minus];
                } else {
                    at = use == ID
                            ? NOT_PLAIN
                            : readLongNumber(bytes, from, endOfCell(bytes, at), count * NUMBERS + use);
                }
            } else {
                at = passText(bytes, from, use);
            }
            if (at == NOT_PLAIN || (column < last ? bytes[at] != separator : bytes[at] != '\n' && bytes[at] != '\r')) {
                break;
            }
            if (column++ == last) {
                at += bytes[at] == '\r' && bytes[at + 1] == '\n' ? 1 : 0;
                next = at + 1;
                column = 0;
                if (++count == most || next == end) {
                    break;
                }
            }
        }
        lines.pass(count, next);
        return count;
    }

    /** This and those below return where the cell ends. */
    private int readLongNumber(byte[] bytes, int from, int to, int slot) {
        if (to <= from || point != '.' || bytes[from] > '9' || (char) (bytes[to - 1] - '0') >= 10) {
            return NOT_PLAIN;
        }
        try {
            numbers[slot] = JavaDoubleParser.parseDouble(bytes, from, to - from);
            return Double.isFinite(numbers[slot]) ? to : NOT_PLAIN;
        } catch (NumberFormatException notPlain) {
            return NOT_PLAIN;
        }
    }

    private int passText(byte[] bytes, int from, int use) {
        int to = skip(bytes, from);
        boolean plain = use == UNUSED
                || (use == ZERO
                        ? isZero(bytes, from, to)
                        : holds(bytes, from, to, use == SAME_RUN ? runText : times.lastText()));
        return plain ? to : NOT_PLAIN;
    }

    /** A cell is not plain if it could be quoted, begin a comment or a fence, or be dropped for being blank. */
    private int skip(byte[] bytes, int from) {
        int at = endOfCell(bytes, from);
        return bytes[from] == '#' || bytes[from] == '`' || (at == from && separator == ' ') ? NOT_PLAIN : at;
    }

    private int endOfCell(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] != separator && bytes[at] >= ' ' && bytes[at] != '"') {
            at++;
        }
        return at;
    }

    private boolean isZero(byte[] bytes, int from, int to) {
        boolean zero = to > from && to != from + 2;
        for (int at = from; zero && at < to; at++) {
            zero = bytes[at] == (at == from + 1 ? point : '0');
        }
        return zero;
    }

    private static boolean holds(byte[] bytes, int from, int to, char[] text) {
        boolean same = to - from == text.length;
        for (int at = 0; same && at < text.length; at++) {
            same = bytes[from + at] == text[at];
        }
        return same;
    }
}
