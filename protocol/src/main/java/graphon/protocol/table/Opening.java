package graphon.protocol.table;

import graphon.numerics.InputException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The top of a table: how it is written, its header, and its first rows of data.
 *
 * @param firstLine the line of the first row of data
 */
record Opening(char separator, boolean decimalComma, List<String> header, long firstLine, List<List<String>> rows) {
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', ' ');
    private static final int MOST_LINES = 300;
    private static final int ENOUGH_CELLS = 20_000;
    private static final int FEWEST_LINES = 4;

    private record Line(long number, boolean comment, List<String> cells) {
        long values() {
            return comment ? 0 : cells.stream().filter(Cells::isValue).count();
        }
    }

    /** From the first bytes of a table; empty if more of them are needed. */
    static Optional<Opening> of(byte[] head, boolean whole) {
        char separator = ',';
        List<Line> lines = List.of();
        long most = -1;
        for (char candidate : SEPARATORS) {
            List<Line> split = lines(head, whole, candidate);
            // The right separator is the one that sets the most numbers free.
            long freed = split.stream()
                    .skip(Math.max(0, split.size() - 8))
                    .filter(line -> line.cells.size() > 1)
                    .mapToLong(line -> 16 * line.values() + 1)
                    .sum();
            if (freed > most) {
                most = freed;
                separator = candidate;
                lines = split;
            }
        }
        if (!whole && lines.size() < FEWEST_LINES) {
            return Optional.empty();
        }
        if (lines.isEmpty()) {
            throw new InputException(
                    new Row(new ByteArrayInputStream(head), separator).advance()
                            ? "It has no columns."
                            : "It is empty.");
        }
        return Optional.of(of(separator, lines));
    }

    private static Opening of(char separator, List<Line> lines) {

        if (lines.stream().flatMap(line -> line.cells.stream()).anyMatch(cell -> cell.indexOf('\0') >= 0)) {
            throw new InputException("It is not a text table. Unpack it, or export it as CSV.");
        }
        int width = usualWidth(lines);
        List<Line> wide = lines.stream()
                .map(line -> line.comment ? uncommented(line, separator) : line)
                .filter(line -> line.cells.size() >= Math.max(2, width - 1) || line.values() > 1)
                .toList();
        if (wide.isEmpty()) {
            throw new InputException(
                    "It has no columns. A table has a header such as t,id,x, with commas, semicolons, tabs or spaces between.");
        }
        int header = header(wide);
        List<Line> data = lines.stream()
                .filter(line -> line.number > wide.get(header).number && !line.comment)
                .dropWhile(Opening::isUnits)
                .toList();
        if (data.isEmpty()) {
            throw new InputException(
                    "It has a header, " + Cells.quote(wide.get(header).cells) + ", but no rows of numbers.");
        }
        List<String> numbers = data.stream()
                .flatMap(line -> line.cells.stream())
                .filter(Cells::isNumber)
                .toList();
        long commas = numbers.stream().filter(number -> number.contains(",")).count();
        long points = numbers.stream().filter(number -> number.contains(".")).count();
        return new Opening(
                separator,
                commas > points,
                wide.get(header).cells,
                data.get(0).number,
                data.stream().map(Line::cells).toList());
    }

    private static int usualWidth(List<Line> lines) {
        int[] widths = lines.stream()
                .filter(line -> !line.comment)
                .skip(lines.size() > 16 ? 8 : 0)
                .mapToInt(line -> line.cells.size())
                .sorted()
                .toArray();
        return widths.length == 0 ? 0 : widths[widths.length / 2];
    }

    /** The last row that names a time column before the data; failing that, the first full row. */
    private static int header(List<Line> lines) {
        int data = 0;
        while (data < lines.size() && !isData(lines.get(data))) {
            data++;
        }
        if (data == 0) {
            throw new InputException("It has no header: line " + lines.get(0).number + " holds "
                    + Cells.quote(lines.get(0).cells) + ". Add a first line that names the columns, such as t,id,x.");
        }
        ToIntFunction<Line> merit = line -> 4
                        * (int) line.cells.stream()
                                .filter(cell -> !cell.isEmpty())
                                .distinct()
                                .count()
                + (line.cells.stream().anyMatch(cell -> Role.TIME.names(cell) || Role.FRAME.names(cell)) ? 6 : 0)
                - (line.comment ? 1 : 0);
        int width = lines.get(Math.min(data, lines.size() - 1)).cells.size();
        return IntStream.range(0, data)
                .boxed()
                .max(Comparator.comparing(
                                (Integer at) -> Math.abs(lines.get(at).cells.size() - width) <= 1)
                        .thenComparing(at -> !lines.get(at).comment)
                        .thenComparingInt(at -> merit.applyAsInt(lines.get(at))))
                .orElseThrow();
    }

    /** A header may hold numbers too, as the labels of a wide table, but then its first cell is a name or empty. */
    private static boolean isData(Line line) {
        long values = line.values();
        String first = line.cells.get(0);
        boolean named = line.cells.stream().anyMatch(cell -> Role.TIME.names(cell) || Role.FRAME.names(cell));
        boolean labels = !Cells.isValue(first)
                && line.cells.stream().skip(1).allMatch(Cells::isNumber)
                && (first.isEmpty() || values > 3);
        return !named && !labels && (values > 1 || (values == 1 && Cells.isValue(first)));
    }

    private static boolean isUnits(Line line) {
        return line.values() == 0;
    }

    private static Line uncommented(Line line, char separator) {
        String[] cells =
                line.cells.get(0).split(separator == ' ' ? "\\s+" : Pattern.quote(String.valueOf(separator)), -1);
        return new Line(line.number, true, Stream.of(cells).map(String::strip).toList());
    }

    private static List<Line> lines(byte[] head, boolean whole, char separator) {
        Row row = new Row(new ByteArrayInputStream(head), separator);
        List<Line> lines = new ArrayList<>();
        long cells = 0;
        try {
            while (row.advance()) {
                if (lines.size() == MOST_LINES || (cells > ENOUGH_CELLS && lines.size() > 2 * FEWEST_LINES)) {
                    return lines;
                }
                lines.add(new Line(row.line(), row.isComment(), row.texts()));
                cells += row.size();
            }
        } catch (InputException unreadable) {
            // Most likely the wrong separator. If not, reading the table proper meets the fault again.
            return lines;
        }
        // The last line of a part may be cut short.
        return whole || lines.isEmpty() ? lines : lines.subList(0, lines.size() - 1);
    }

    /** The first cell of a column that is not a missing value. */
    Optional<String> sample(int column) {
        return rows.stream()
                .filter(row -> column < row.size())
                .map(row -> row.get(column))
                .filter(cell -> !Cells.isMissing(cell))
                .findFirst();
    }

    String separatorName() {
        return switch (separator) {
            case '\t' -> "tabs";
            case ';' -> "semicolons";
            case ',' -> "commas";
            case '|' -> "bars";
            default -> "spaces";
        };
    }
}
