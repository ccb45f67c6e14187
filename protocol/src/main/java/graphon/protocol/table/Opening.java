package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * A table with a look at its first rows, which its cursor still has before it.
 *
 * @param format such as "commas" or "JSON"
 * @param named false if it has no header, and its columns were numbered from 1
 * @param units the row under the header, if that holds no data
 */
public record Opening(
        Table table, String format, boolean decimalComma, boolean named, List<String> units, List<List<String>> rows) {
    /** The name given to a first column of dates that has none. */
    public static final String DATE = "date";

    static final int MOST_ROWS = 300;
    static final int ENOUGH_CELLS = 20_000;

    /** Reads ahead in a table, and plays those rows again. */
    static Opening of(Table table, String format) {
        List<Row> ahead = new ArrayList<>();
        for (long cells = 0;
                ahead.size() < MOST_ROWS && cells < ENOUGH_CELLS && table.advance();
                cells += table.row().size()) {
            ahead.add(copy(table.row(), new Row(), 0));
        }
        if (table.header().isEmpty()) {
            throw ahead.isEmpty() || ahead.get(0).flaw() == null
                    ? new InputException("It has no records.")
                    : ahead.get(0).fault(String.valueOf(ahead.get(0).flaw()));
        }
        List<List<String>> rows =
                ahead.stream().filter(row -> row.flaw() == null).map(Row::texts).toList();
        return new Opening(new Replay(table, ahead.iterator()), format, false, true, List.of(), rows);
    }

    private static Row copy(Row source, Row target, int width) {
        target.begin(source.line());
        for (int cell = 0; cell < source.size(); cell++) {
            target.add(source, cell);
        }
        while (target.size() < width) {
            target.add("");
        }
        Optional.ofNullable(source.flaw()).ifPresent(target::spoil);
        return target;
    }

    private record Replay(Table table, Iterator<Row> ahead) implements Table {
        @Override
        public Row row() {
            return table.row();
        }

        @Override
        public List<String> header() {
            return table.header();
        }

        @Override
        public boolean advance() {
            if (!ahead.hasNext()) {
                return table.advance();
            }
            copy(ahead.next(), row(), header().size());
            return true;
        }

        @Override
        public boolean isSparse() {
            return table.isSparse();
        }
    }

    public List<String> header() {
        return table.header();
    }

    /** Whether the header is bare numbers after a corner that does not say that the rows are times. */
    public boolean hasNumbersForHeader() {
        return named
                && header().size() > 2
                && !Role.TIME.names(header().get(0))
                && !Role.FRAME.names(header().get(0))
                && holds(0, Cells::isNumber)
                && header().stream().skip(1).allMatch(Cells::isNumber);
    }

    public boolean startsWithParticles() {
        return Role.ID.names(header().get(0)) || Role.LABEL.names(header().get(0));
    }

    /** A column's first cells that are not missing values. */
    public Stream<String> samples(int column) {
        return rows.stream()
                .filter(row -> column < row.size())
                .map(row -> row.get(column))
                .filter(cell -> !Cells.isMissing(cell));
    }

    /** Whether most of them are of a kind: the very first may be damaged. */
    public boolean holds(int column, Predicate<String> kind) {
        List<String> few = samples(column).limit(5).toList();
        return 2 * few.stream().filter(kind).count() >= Math.max(1, few.size());
    }

    public DoubleStream numbers(int column) {
        return samples(column)
                .filter(Cells::isNumber)
                .flatMapToDouble(cell -> Cells.number(cell, decimalComma).stream());
    }
}
