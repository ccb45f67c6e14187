package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.Account;
import graphon.protocol.read.Damage;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.table.DelimitedTable.Next;
import graphon.protocol.text.CalendarTime;
import graphon.protocol.text.Cells;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a long or wide {@link Table} as batches of readings, in one pass and in the order of its rows. */
public final class TableReader implements ReadingSource {
    private final Opening opening;
    private final ReadOptions options;
    private final Row row;
    private final RowValues values;
    private final Times times;
    private final Damage damage;
    private final @Nullable Identities identities;
    private final double[] state;
    private final @Nullable PlainRows shortWay;
    private Shape shape;
    private int[] valueColumns = {};
    private int[] flatColumns = {};
    private int width;
    private int needed;
    private int runColumn;
    private Readings.Builder batch;
    private char[] runText = {};
    private long run;
    private Next next;

    public TableReader(Opening opening, ReadOptions options) {
        this.opening = opening;
        this.options = options;
        row = opening.table().row();
        values = new RowValues(row, opening);
        damage = new Damage(options.tolerance());
        shape = ShapeFinder.find(opening, options);
        times = new Times(values, shape.clock(), options.timing());
        identities = shape instanceof Shape.Tall tall ? new Identities(values, tall, options) : null;
        state = new double[identities == null ? 1 : shape.values().size()];
        batch = prepare();
        shortWay = PlainRows.of(opening, shape, times, options).orElse(null);
        next = opening.table().advance() ? Next.ROW : Next.END;
    }

    /** The column of a table's dates, if they are such as 03/04/2024, which need an order. */
    public static Optional<Integer> openDates(Opening opening, ReadOptions options) {
        return ShapeFinder.timeColumn(opening, options)
                .filter(column ->
                        opening.holds(column, cell -> CalendarTime.open(cell).isPresent()));
    }

    private Readings.Builder prepare() {
        width = opening.header().size();
        needed = Collections.max(shape.used()) + 1;
        valueColumns = shape.values().stream().mapToInt(Integer::intValue).toArray();
        flatColumns = shape instanceof Shape.Tall tall
                ? tall.flat().stream().mapToInt(Integer::intValue).toArray()
                : new int[0];
        runColumn = shape.run().orElse(-1);
        return new Readings.Builder(Math.max(options.batchSize(), perRow()), state.length);
    }

    private int perRow() {
        return identities == null ? valueColumns.length : 1;
    }

    @Override
    public Damage damage() {
        return damage;
    }

    @Override
    public ReadOptions settled() {
        return options.with(
                times.timing(),
                shape instanceof Shape.Wide wide
                        ? wide.unit()
                        : Objects.requireNonNull(identities).unit(),
                OptionalInt.of(state.length));
    }

    @Override
    public Account account() {
        List<String> names = opening.header();
        Set<Integer> used = new HashSet<>(shape.used());
        String source = options.labels().isPresent() ? "--label-map, by " : "the number in ";
        String label = source + "each column's name";
        if (shape instanceof Shape.Tall tall) {
            String id = Cells.quote(names.get(tall.id()));
            label = tall.label()
                    .map(column -> Cells.quote(names.get(column)) + ", for each " + id)
                    .orElse(source + id);
        }
        return new Account(
                identities != null ? "long" : opening.named() ? "wide" : Account.MATRIX,
                opening.format(),
                opening.decimalComma(),
                shape.clock().used().map(names::get).collect(Collectors.joining(" + ")),
                times.remark(),
                times.isCalendar(),
                label
                        + settled()
                                .labelUnit()
                                .filter(unit -> unit.after().matches("[ _]?\\p{L}+"))
                                .map(unit -> ", in " + Cells.quote(unit.after().strip()))
                                .orElse(""),
                shape.values().stream().map(names::get).toList(),
                shape.run().map(names::get),
                IntStream.range(0, names.size())
                        .filter(column ->
                                !used.contains(column) && !names.get(column).isEmpty())
                        .mapToObj(names::get)
                        .toList());
    }

    @Override
    public boolean hasNext() {
        return next != Next.END;
    }

    @Override
    public Readings next() {
        if (next == Next.END) {
            throw new NoSuchElementException();
        }
        next = next == Next.PAUSE ? advance() : next;
        while (next == Next.ROW && batch.room() >= perRow() && continuesBatch()) {
            try {
                values.checkWidth(needed);
                if (identities != null) {
                    readLong(identities);
                } else {
                    readWide((Shape.Wide) shape);
                }
            } catch (InputException fault) {
                lose(fault, identities != null ? 1 : filledCells());
            }
            next = advance();
        }
        damage.sound(batch.size());
        if (next == Next.END) {
            damage.check();
        }
        return batch.take().inRun(run);
    }

    private Next advance() {
        PlainRows plain = shortWay;
        if (plain != null && opening.table() instanceof DelimitedTable text) {
            return text.advance(lines -> {
                plain.read(lines, batch, runText, run);
                return batch.room() == 0;
            });
        }
        return opening.table().advance() ? Next.ROW : Next.END;
    }

    /** A batch has one run, and room for one set of sensors. Both change when it is empty. */
    private boolean continuesBatch() {
        boolean widens = identities == null && opening.header().size() > width;
        boolean otherRun =
                runColumn >= 0 && runColumn < row.size() && row.flaw() == null && !row.holds(runColumn, runText);
        if (batch.size() > 0) {
            return !widens && !otherRun;
        }
        if (widens) {
            shape = ShapeFinder.find(opening, settled());
            batch = prepare();
        }
        if (otherRun) {
            runText = row.characters(runColumn);
            run = values.id(runColumn);
        }
        return true;
    }

    private void readLong(Identities particle) {
        int missing = 0;
        for (int axis = 0; axis < state.length; axis++) {
            state[axis] = values.number(valueColumns[axis]);
            missing += Double.isNaN(state[axis]) ? 1 : 0;
        }
        if (missing == state.length) {
            skipLong(particle);
            return;
        }
        for (int column : flatColumns) {
            if (column < row.size() && Math.abs(values.number(column)) > 0) {
                throw new Misread(values.fault(
                        column, "is not zero, as it was in the first rows. Name the state's columns with --state."));
            }
        }
        particle.read();
        batch.add(times.read(Times.series(particle.id, run)), particle.id, particle.label, state, 0);
    }

    private void skipLong(Identities particle) {
        if (opening.table().isSparse() && row.length(valueColumns[0]) == 0) {
            throw row.fault("it has no " + Cells.quote(opening.header().get(valueColumns[0]))
                    + ". Write null for a missing state.");
        }
        if (times.countsRows()) {
            particle.read();
            times.read(Times.series(particle.id, run));
        }
    }

    private void readWide(Shape.Wide wide) {
        double time = times.countsRows() ? times.read(run) : Double.NaN;
        for (int sensor = 0; sensor < valueColumns.length; sensor++) {
            try {
                state[0] = values.number(valueColumns[sensor]);
            } catch (InputException fault) {
                time = Double.isNaN(time) ? times.read(run) : time;
                lose(fault, 1);
                continue;
            }
            if (!Double.isNaN(state[0])) {
                time = Double.isNaN(time) ? times.read(run) : time;
                batch.add(time, wide.ids()[sensor], wide.labels()[sensor], state, 0);
            }
        }
    }

    private long filledCells() {
        return Math.max(
                1,
                Arrays.stream(valueColumns)
                        .filter(column -> column < row.size() && !Cells.isMissing(row.text(column)))
                        .count());
    }

    private void lose(InputException fault, long readings) {
        if (fault instanceof Misread && options.tolerance() != Damage.Tolerance.ANY) {
            throw fault;
        }
        damage.add(fault, readings);
    }
}
