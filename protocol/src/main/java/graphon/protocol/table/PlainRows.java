package graphon.protocol.table;

import static graphon.protocol.table.PlainCells.NOT_PLAIN;

import graphon.numerics.intake.Readings;
import graphon.protocol.read.Ids;
import graphon.protocol.read.ReadOptions;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/**
 * The short way for a long table's usual line: bare numbers between single separators, read straight from the bytes. It
 * judges nothing. It stops at any other line, which {@link TableReader} then reads.
 */
final class PlainRows {

    private static final int AT_ONCE = 256;

    /** Fewer lines of one form than this do not repay looking for them. */
    private static final int WORTH_A_FORM = 8;

    /** The uses of a column. Those that are not negative are read as numbers. */
    private static final int NUMBER = 0;

    private static final int ID = 1;
    private static final int STATE = 2;
    private static final int UNUSED = -1;

    private static final int ZERO = -2;
    private static final int SAME_DATE = -3;
    private static final int SAME_RUN = -4;

    private final Times times;
    private final byte separator;
    private final byte point;
    private final int[] uses;
    private final AlikeLines alike;
    private final PlainCells cells;

    /** By column, then by line. */
    private final double[][] numbers;

    private final double[] timeColumn;
    private final double[] idColumn;
    private final double[] labelColumn;
    private final double[][] stateColumns;
    private final long[] ids = new long[AT_ONCE];

    /** How many lines are scanned before alike ones are looked for again. It grows while there are none. */
    private int scanned = 1;

    /** Whether a line that is yet to be added lacks a state. */
    private boolean gaps;

    private char[] runText = {};

    private PlainRows(Opening opening, char separator, Shape.Tall shape, Times times) {
        this.times = times;
        this.separator = (byte) separator;
        point = (byte) (opening.decimalComma() ? ',' : '.');
        cells = new PlainCells(this.separator, point);
        uses = new int[opening.header().size()];
        Arrays.fill(uses, UNUSED);
        shape.flat().forEach(column -> uses[column] = ZERO);
        shape.run().ifPresent(column -> uses[column] = SAME_RUN);
        shape.label().ifPresent(column -> uses[column] = NUMBER);
        shape.values().forEach(column -> uses[column] = STATE);
        uses[shape.id()] = ID;
        uses[shape.clock().column().orElseThrow()] = times.areNumbers() ? NUMBER : SAME_DATE;
        alike = new AlikeLines(uses.length, AT_ONCE, this.separator, point);
        numbers = Arrays.stream(uses)
                .mapToObj(use -> new double[use == UNUSED ? 0 : AT_ONCE])
                .toArray(double[][]::new);
        timeColumn = numbers[shape.clock().column().orElseThrow()];
        idColumn = numbers[shape.id()];
        labelColumn = numbers[shape.label().orElse(shape.id())];
        stateColumns = shape.values().stream().map(column -> numbers[column]).toArray(double[][]::new);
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
            int count = alike.read(lines, most, numbers);
            add(count, batch, run);
            scanned = count >= WORTH_A_FORM ? 1 : Math.min(AT_ONCE, 2 * scanned);
            if (count < most && lines.position() < lines.end()) {
                most = Math.min(batch.room(), scanned);
                count = scan(lines, most);
                add(count, batch, run);
                plain = count == most || lines.position() == lines.end();
            }
        }
    }

    /** Closes up the lines that have no state at all, and returns how many are left. */
    private int dropGaps(int count) {
        int kept = 0;
        for (int line = 0; line < count; line++) {
            boolean read = false;
            for (double[] states : stateColumns) {
                read |= !Double.isNaN(states[line]);
                states[kept] = states[line];
            }
            timeColumn[kept] = timeColumn[line];
            idColumn[kept] = idColumn[line];
            labelColumn[kept] = labelColumn[line];
            kept += read ? 1 : 0;
        }
        gaps = false;
        return kept;
    }

    private void add(int lines, Readings.Builder batch, long run) {
        int count = gaps ? dropGaps(lines) : lines;
        for (int line = 0; line < count; line++) {
            ids[line] = Ids.of(idColumn[line]);
            labelColumn[line] += 0.0;
        }
        for (int line = 0; line < count && !times.areAsWritten(); line++) {
            timeColumn[line] =
                    times.areNumbers() ? times.of(timeColumn[line]) : times.again(Times.series(ids[line], run));
        }
        batch.addAll(count, timeColumn, ids, labelColumn, stateColumns);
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
                int minus = NumberForm.minus(bytes[at]);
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
                    numbers[column][count] = NumberForm.value(whole, decimals, minus);
                    alike.expect(column, minus, at - from - minus, decimals);
                } else if (use == ID && decimals == 0) {
                    // A long whole number may be too exact for a double.
                    at = NOT_PLAIN;
                    alike.expect(column, 0, 0, 0);
                } else {
                    int after = digits > 0
                            ? cells.readLongNumber(bytes, from, at, whole, decimals, numbers[column], count)
                            : NOT_PLAIN;
                    at = after != NOT_PLAIN ? after : readOther(bytes, from, cells.endOfCell(bytes, at), column, count);
                    alike.expect(column, 0, 0, 0);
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

    /** A missing state, or a number of a rare form. */
    private int readOther(byte[] bytes, int from, int to, int column, int line) {
        if (uses[column] == STATE && cells.isGap(bytes, from, to)) {
            numbers[column][line] = Double.NaN;
            gaps = true;
            return to;
        }
        return cells.readAnyNumber(bytes, from, to, numbers[column], line);
    }

    private int passText(byte[] bytes, int from, int use) {
        int to = cells.skip(bytes, from);
        boolean plain = use == UNUSED
                || (use == ZERO
                        ? cells.isZero(bytes, from, to)
                        : PlainCells.holds(bytes, from, to, use == SAME_RUN ? runText : times.lastText()));
        return plain ? to : NOT_PLAIN;
    }
}
