package graphon.protocol.matrix;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.Account;
import graphon.protocol.read.Damage;
import graphon.protocol.read.Ids;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.read.Tick;
import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a matrix of states by time and particle. Its first row or column may hold the labels or the times. */
final class MatrixReader implements ReadingSource {
    private static final int ENTRIES_AT_ONCE = 1 << 21;

    private final Array array;
    private final ReadOptions options;
    private final Damage damage;
    private final String format;
    private final boolean decimalComma;
    private final boolean turned;
    private final int firstRow;
    private final int firstColumn;
    private final Optional<Tick> epoch;
    private final boolean frames;
    private final double[] labels;
    private double[] block = {};
    private long row;
    private int at;
    private int column;
    private double time;

    /** What the format says of the way in which time runs. The options come before it. */
    enum Way {
        UNKNOWN,
        TIME_FIRST,
        /** A particle to a row, with its label first. */
        HEADED_BY_TIMES
    }

    MatrixReader(Array stored, Way way, String format, boolean decimalComma, ReadOptions options, Damage damage) {
        this.options = options;
        this.damage = damage;
        this.format = format;
        this.decimalComma = decimalComma;
        Corner corner = Corner.of(stored.rows(), stored.columns(), (row, column) -> stored.get(row, column));
        boolean headed = way == Way.HEADED_BY_TIMES;
        if (stored.axes() == 1 && !headed && options.rowsAreTimes().isEmpty() && corner.isLongTable()) {
            throw new InputException(
                    "It has no header, and its first columns look like times and ids. Save it as a table with a header such as t,id,x"
                            + (way == Way.UNKNOWN ? ", or number the columns, as in --time 1 --id 2 --state 3" : "")
                            + ". If it is a matrix, give --rows times.");
        }
        turned = !options.rowsAreTimes().orElseGet(() -> way == Way.UNKNOWN ? runsDown(corner, stored) : !headed);
        array = turned ? stored.transposed() : stored;
        if (array.columns() > Layout.MOST_PARTICLES) {
            throw new InputException(
                    "A system can have at most " + Numbers.count(Layout.MOST_PARTICLES) + " particles.");
        }
        Corner byTime = turned ? corner.transposed() : corner;
        if (options.rowsAreTimes().isEmpty()
                && way == Way.TIME_FIRST
                && byTime.transposed().runsDown()) {
            throw new InputException(
                    "Its rows look like particles, not times. Say which with --rows particles or --rows times.");
        }
        firstRow = headed || (array.axes() == 1 && byTime.hasLabels()) ? 1 : 0;
        firstColumn = headed || (array.axes() == 1 && byTime.hasTimes()) ? 1 : 0;
        epoch = firstColumn == 0
                ? Optional.empty()
                : options.timing()
                        .unit()
                        .or(() -> Tick.ofEpoch(array.get(1, 0)))
                        .filter(unit -> unit.isEpoch(array.get(1, 0)));
        frames = options.timing().step().isPresent()
                && epoch.isEmpty()
                && Stream.of(byTime.values()).skip(1).allMatch(entries -> entries[0] == Math.rint(entries[0]));
        labels = labels();
        row = firstRow;
        column = firstColumn;
    }

    private static boolean runsDown(Corner corner, Array array) {
        if (corner.runsDown() == corner.transposed().runsDown()) {
            throw new InputException("It has no header, and its " + Numbers.count(array.rows()) + " rows of "
                    + Numbers.count(array.columns())
                    + " numbers could be times or particles. Say which with --rows times or --rows particles.");
        }
        return corner.runsDown();
    }

    private double[] labels() {
        double[] names = firstRow == 1
                ? array.read(0, 1)
                : IntStream.range(-firstColumn, (int) array.columns() - firstColumn)
                        .asDoubleStream()
                        .toArray();
        for (int k = firstColumn; k < names.length && options.labels().isPresent(); k++) {
            String name = Numbers.significant(names[k], Ids.EXACT_DIGITS);
            names[k] = options.labels()
                    .get()
                    .label(Ids.of(names[k]))
                    .orElseThrow(() -> new InputException("--label-map has no label for the particle " + name + "."));
        }
        return names;
    }

    @Override
    public boolean hasNext() {
        return row < array.rows();
    }

    @Override
    public Readings next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        int axes = array.axes();
        int width = labels.length * axes;
        Readings.Builder batch = new Readings.Builder(options.batchSize(), axes);
        while (batch.room() > 0 && hasNext()) {
            if (at == block.length) {
                block = array.read(row, (int) Math.min(array.rows() - row, Math.max(1, ENTRIES_AT_ONCE / width)));
                at = 0;
            }
            time = column > firstColumn ? time : time();
            if (!isMissing(at + column * axes)) {
                batch.add(time, Ids.of(column - firstColumn), labels[column], block, at + column * axes);
            }
            if (++column == labels.length) {
                column = firstColumn;
                at += width;
                row++;
            }
        }
        return batch.build();
    }

    private double time() {
        if (firstColumn == 0) {
            return options.timing().at((double) (row - firstRow));
        }
        return frames && Double.isFinite(block[at])
                ? options.timing().at(block[at])
                : epoch.orElse(Tick.NONE).toSeconds(block[at]);
    }

    private boolean isMissing(int entry) {
        return Double.isNaN(block[entry]) && Double.isNaN(block[entry + array.axes() - 1]);
    }

    @Override
    public Account account() {
        String along = turned ? "column" : "row";
        String across = turned ? "row" : "column";
        String label = firstRow == 1 ? "the first " + along : "the " + across + "'s number, from 0";
        return new Account(
                Account.MATRIX,
                format,
                decimalComma,
                "",
                firstColumn == 0
                        ? options.timing().counted("the " + along + "'s number")
                        : frames ? options.timing().counted("the first " + across) : "the first " + across,
                epoch.isPresent(),
                (options.labels().isPresent() ? "--label-map, by " : "") + label,
                List.of(),
                Optional.empty(),
                List.of());
    }

    @Override
    public Damage damage() {
        return damage;
    }

    @Override
    public ReadOptions settled() {
        return options;
    }

    @Override
    public void close() throws IOException {
        array.file().close();
    }
}
