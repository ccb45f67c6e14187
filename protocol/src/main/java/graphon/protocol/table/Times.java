package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.protocol.read.Tick;
import graphon.protocol.read.Timing;
import graphon.protocol.text.CalendarTime;
import graphon.protocol.text.Cells;
import graphon.protocol.text.TimeColumn;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.time.ZoneOffset;
import java.util.Optional;

/** Tells the time of a table's present row. */
final class Times {
    private static final double HALF_A_DAY = 43_200;
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private enum Kind {
        COUNTED,
        NUMBER,
        FRAME,
        EPOCH,
        DATE,
        TIME_OF_DAY
    }

    private final RowValues values;
    private final int column;
    private final int timeOfDay;
    private final Kind kind;
    private final Timing timing;
    private final LocalTimes localTimes;
    private final TimeColumn cells = new TimeColumn();
    private final Long2LongOpenHashMap counted = new Long2LongOpenHashMap();
    private char[] lastText = {'\0'};
    private double last = Double.NaN;
    private boolean local;

    /** The timing's order of dates must be known if the table needs one. */
    Times(RowValues values, Shape.Clock clock, Timing given) {
        this.values = values;
        column = clock.column().orElse(-1);
        timeOfDay = clock.timeOfDay().orElse(-1);
        localTimes = new LocalTimes(given.zone());
        kind = column < 0 ? Kind.COUNTED : kind(values.opening(), column, given);
        Tick unit = kind == Kind.EPOCH
                ? Tick.ofEpoch(first(values.opening(), column)).orElse(Tick.S)
                : Tick.NONE;
        timing = given.with(
                given.unit().or(() -> Optional.of(unit).filter(found -> kind == Kind.EPOCH || kind == Kind.NUMBER)),
                given.order());
    }

    private static Kind kind(Opening opening, int column, Timing timing) {
        String name = opening.header().get(column);
        boolean frames = Role.FRAME.names(name);
        boolean compact = !frames
                && timing.unit().isEmpty()
                && opening.holds(
                        column,
                        cell -> CalendarTime.stamp(cell, Optional.empty()).isPresent());
        Kind kind = Kind.NUMBER;
        if (compact || opening.holds(column, Cells::isDate)) {
            kind = Kind.DATE;
        } else if (opening.holds(column, cell -> CalendarTime.secondsOfDay(cell).isPresent())) {
            kind = Kind.TIME_OF_DAY;
        } else if (!frames
                && timing.unit()
                        .or(() -> Tick.ofEpoch(first(opening, column)))
                        .filter(unit -> unit.isEpoch(first(opening, column)))
                        .isPresent()) {
            kind = Kind.EPOCH;
        }
        if (timing.step().isEmpty()) {
            return kind;
        }
        boolean whole = kind == Kind.NUMBER && opening.numbers(column).allMatch(time -> time == Math.rint(time));
        if (!frames && !whole) {
            throw new InputException("--dt is the step between rows or frame numbers, but the column "
                    + Cells.quote(name) + " has times of its own. Leave out --dt.");
        }
        return Kind.FRAME;
    }

    private static double first(Opening opening, int column) {
        double[] few = opening.numbers(column).limit(5).sorted().toArray();
        return few.length == 0 ? 0 : few[few.length / 2];
    }

    /** The timing, with what the table has shown. */
    Timing timing() {
        return timing;
    }

    boolean isCalendar() {
        return kind == Kind.DATE || kind == Kind.EPOCH;
    }

    String remark() {
        return switch (kind) {
            case COUNTED -> timing.counted("the row's number");
            case FRAME -> timing.counted("a frame number");
            case NUMBER -> values.opening().header().get(column).isEmpty() ? "the first column" : "";
            case TIME_OF_DAY -> "times of day counted in seconds";
            case EPOCH -> timing.unit().orElseThrow().noun() + "s since 1970, as calendar times counted in seconds";
            case DATE ->
                "calendar times counted in seconds"
                        + timing.order()
                                .map(order -> ", in the order " + order.word())
                                .orElse("")
                        + (timing.zone().normalized().equals(ZoneOffset.UTC) ? "" : ", local to " + timing.zone());
        };
    }

    /** Whether a row takes up a time even if it has no reading. */
    boolean countsRows() {
        return kind == Kind.COUNTED;
    }

    /** Tells apart the particles and runs whose rows each go through time once. */
    static long series(long particle, long run) {
        return particle * ODD + run;
    }

    boolean areNumbers() {
        return kind == Kind.NUMBER || kind == Kind.FRAME || kind == Kind.EPOCH;
    }

    boolean areAsWritten() {
        return kind == Kind.NUMBER;
    }

    /** The time that a number stands for. */
    double of(double number) {
        return kind == Kind.NUMBER
                ? number
                : kind == Kind.FRAME
                        ? timing.at(number)
                        : timing.unit().orElseThrow().toSeconds(number);
    }

    /** The cell of the last time that was read. */
    char[] lastText() {
        return lastText;
    }

    /** The time of another row with that cell. */
    double again(long series) {
        return placed(last, series);
    }

    double read(long series) {
        if (kind == Kind.COUNTED) {
            return timing.at((double) counted.addTo(series, 1));
        }
        if (!values.row().holds(column, lastText)) {
            char[] text = values.row().characters(column);
            last = parse(text);
            lastText = text;
        }
        return placed(timeOfDay < 0 ? last : last + secondsOfDay(timeOfDay), series);
    }

    private double placed(double time, long series) {
        return local ? localTimes.place(time, series) : time;
    }

    private double parse(char[] text) {
        return switch (kind) {
            case NUMBER, COUNTED, FRAME, EPOCH -> of(values.required(column));
            case DATE -> date(text);
            case TIME_OF_DAY -> {
                double time = secondsOfDay(column);
                if (time < last - HALF_A_DAY) {
                    throw new Misread(values.fault(column, "may be on the next day. Add a column of dates."));
                }
                yield time;
            }
        };
    }

    private double date(char[] text) {
        CalendarTime.Stamp stamp = cells.stamp(text, timing.order())
                .orElseThrow(() -> values.fault(
                        column,
                        "is not a calendar time such as 2024-03-15 14:30"
                                + timing.order()
                                        .map(order -> ", or one in the order " + order.word())
                                        .orElse("") + "."));
        local = stamp.local();
        return stamp.seconds();
    }

    private double secondsOfDay(int cell) {
        return cells.secondsOfDay(values.row().characters(cell))
                .orElseThrow(() -> values.fault(cell, "is not a time of day such as 14:30:00."));
    }
}
