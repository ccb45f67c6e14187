package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.intake.Readings;
import graphon.protocol.text.CalendarTime;
import graphon.protocol.text.Cells;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The top of a text table: how it is written, its header, and its first rows of data. See {@link Opening} for the terms.
 *
 * @param firstLine the line of the first row of data
 */
record Preamble(
        char separator,
        boolean named,
        List<String> header,
        List<String> units,
        long firstLine,
        List<List<String>> rows) {
    static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', ' ');
    private static final int FEWEST_LINES = 4;

    private record Line(long number, boolean comment, List<String> cells) {
        long values() {
            return comment ? 0 : cells.stream().filter(Cells::isValue).count();
        }

        /** Else a date such as 14 Nov 2023 would count for more when its spaces cut it up. */
        long wordsOfValues() {
            return comment
                    ? 0
                    : cells.stream()
                            .filter(Cells::isValue)
                            .mapToLong(cell -> cell.split(" ", -1).length)
                            .sum();
        }
    }

    /** From the first bytes of a table; empty if more of them are needed. */
    static Optional<Preamble> of(byte[] head, boolean whole) {
        char separator = ',';
        List<Line> lines = List.of();
        long most = -1;
        String bytes = new String(head, StandardCharsets.ISO_8859_1);
        for (char candidate : SEPARATORS) {
            if (most >= 0 && bytes.indexOf(candidate) < 0) {
                continue;
            }
            List<Line> split = lines(head, whole, candidate);
            // The right separator is the one that sets the most numbers free.
            long freed = split.stream()
                    .skip(Math.max(0, split.size() - 8))
                    .filter(line -> line.cells.size() > 1)
                    .mapToLong(line -> 16 * line.wordsOfValues() + 1)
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
                    new Splitter(new ByteArrayInputStream(head), separator).advance()
                            ? "It has no columns."
                            : "It is empty.");
        }
        return Optional.of(of(separator, lines));
    }

    private static Preamble of(char separator, List<Line> lines) {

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
        Optional<Line> header = header(wide);
        long after = header.map(Line::number).orElse(wide.get(0).number - 1);
        List<Line> below = lines.stream()
                .filter(line -> line.number > after && !line.comment)
                .toList();
        List<List<String>> rows = below.stream()
                .dropWhile(line -> line.values() == 0)
                .map(Line::cells)
                .toList();
        if (rows.isEmpty()) {
            throw new InputException(
                    "It has a header, " + Cells.quote(header.orElse(wide.get(0)).cells) + ", but no rows of numbers.");
        }
        List<Line> units = below.subList(0, below.size() - rows.size());
        List<String> first = rows.get(0);
        boolean dated = header.isEmpty()
                && Cells.isDate(first.get(0))
                && rows.size() > 1
                && !first.subList(0, 2)
                        .equals(rows.get(1).subList(0, Math.min(2, rows.get(1).size())))
                && width > 2 + Readings.MAX_DIMENSION;
        return new Preamble(
                separator,
                header.isPresent(),
                header.map(line -> aligned(line.cells, rows, width)).orElseGet(() -> numbered(first, width, dated)),
                units.isEmpty() ? List.of() : units.get(0).cells,
                below.get(units.size()).number,
                rows);
    }

    /** Columns with no header are numbered from 1; sensors that follow a date, like those of a matrix, from 0. */
    private static List<String> numbered(List<String> first, int width, boolean dated) {
        int clock = !dated ? 0 : CalendarTime.secondsOfDay(first.get(1)).isPresent() ? 2 : 1;
        int filled = first.getLast().isEmpty() && first.size() == width ? width - 1 : width;
        return IntStream.range(0, filled)
                .mapToObj(column -> column < clock
                        ? List.of(Opening.DATE, "time").get(column)
                        : Integer.toString(dated ? column - clock : column + 1))
                .toList();
    }

    /** A header is one short where a space parts the date from the time of day, and where R has numbered the rows. */
    private static List<String> aligned(List<String> names, List<List<String>> rows, int width) {
        List<String> first = rows.get(0);
        if (width != names.size() + 1 || first.size() != width) {
            return names;
        }
        List<String> longer = new ArrayList<>(names);
        IntStream.range(1, width)
                .filter(column -> Cells.isDate(first.get(column - 1))
                        && CalendarTime.secondsOfDay(first.get(column)).isPresent())
                .findFirst()
                .ifPresent(column -> longer.add(column, "time of day"));
        boolean counted = IntStream.range(0, rows.size())
                .allMatch(row -> rows.get(row).get(0).equals(Integer.toString(row + 1)));
        if (longer.size() < width && counted && !first.get(width - 1).isEmpty()) {
            longer.add(0, "");
        }
        return longer;
    }

    boolean decimalComma() {
        long commas = numbersWith(",").count();
        return commas > numbersWith(".").limit(commas).count();
    }

    private Stream<String> numbersWith(String mark) {
        return rows.stream().flatMap(List::stream).filter(cell -> cell.contains(mark) && Cells.isNumber(cell));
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
    private static Optional<Line> header(List<Line> lines) {
        // A title may hold numbers, as a logger's serial number, and still be no data.
        int data = IntStream.range(0, lines.size())
                .takeWhile(
                        at -> 2 * lines.get(at).values() <= lines.get(at).cells.size())
                .filter(at -> namesTime(lines.get(at)))
                .findFirst()
                .orElse(0);
        while (data < lines.size() && !isData(lines.get(data))) {
            data++;
        }

        ToIntFunction<Line> merit = line -> 4
                        * (int) line.cells.stream()
                                .filter(cell -> !cell.isEmpty())
                                .distinct()
                                .count()
                + (namesTime(line) ? 6 : 0)
                - (line.comment ? 1 : 0);
        int width = lines.get(Math.min(data, lines.size() - 1)).cells.size();
        return IntStream.range(0, data)
                .boxed()
                .max(Comparator.comparing(
                                (Integer at) -> Math.abs(lines.get(at).cells.size() - width) <= 1)
                        .thenComparing(at -> !lines.get(at).comment)
                        .thenComparingInt(at -> merit.applyAsInt(lines.get(at))))
                .map(lines::get);
    }

    /** A header may hold numbers too, as the labels of a wide table, but then its first cell is a name or empty. */
    private static boolean isData(Line line) {
        long values = line.values();
        String first = line.cells.get(0);

        boolean labels = !Cells.isValue(first)
                && line.cells.stream().skip(1).allMatch(Cells::isNumber)
                && (first.isEmpty() || values > 3 || Role.ID.names(first) || Role.LABEL.names(first));
        return !labels && (values > 1 || (values == 1 && Cells.isValue(first))) && !namesTime(line);
    }

    private static boolean namesTime(Line line) {
        return line.cells.stream().anyMatch(cell -> Role.TIME.names(cell) || Role.FRAME.names(cell));
    }

    private static Line uncommented(Line line, char separator) {
        String[] cells =
                line.cells.get(0).split(separator == ' ' ? "\\s+" : Pattern.quote(String.valueOf(separator)), -1);
        return new Line(line.number, true, Stream.of(cells).map(String::strip).toList());
    }

    private static List<Line> lines(byte[] head, boolean whole, char separator) {
        // Only the first row's cells may span lines, as a spreadsheet's headings do.
        Splitter plain = new Splitter(new ByteArrayInputStream(head, 0, Math.min(head.length, 1 << 16)), separator);
        plain.advance();
        long exempt = plain.advance() ? plain.row.line() - 1 : 0;
        Splitter splitter =
                new Splitter(new ClosedQuotes(new ByteArrayInputStream(head), separator, exempt), separator);
        List<Line> lines = new ArrayList<>();
        long cells = 0;
        while (splitter.advance()) {
            if (lines.size() == Opening.MOST_ROWS
                    || (cells > Opening.ENOUGH_CELLS
                            && lines.size() > (cells > Row.MOST_CELLS ? 1 : 2) * FEWEST_LINES)) {
                return lines;
            }
            lines.add(new Line(splitter.row.line(), splitter.isComment(), splitter.row.texts()));
            cells += splitter.row.size();
        }
        // The last line of a part may be cut short.
        return whole || lines.isEmpty() ? lines : lines.subList(0, lines.size() - 1);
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
