package graphon.protocol.table;

import graphon.numerics.InputException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the present row's cells as numbers, times and particles, and names the line and column of one that is none. */
final class RowValues {
    /** Ids that are words are numbered among the bit patterns that no finite number has. */
    private static final long FIRST_WORD = Double.doubleToLongBits(Double.NaN);

    /** Longer whole numbers may differ and still round to one double. */
    private static final int EXACT_DIGITS = 15;

    private final Row row;
    private final Opening opening;
    private final Map<String, Word> words = new HashMap<>();
    private @Nullable String firstWord;
    private char[] lastTimeText = new char[1];
    private double lastTime;

    /** The particle that {@link #identify} found last. */
    long id;

    double numberInId;

    private record Word(long id, double number) {}

    RowValues(Row row, Opening opening) {
        this.row = row;
        this.opening = opening;
    }

    /** Not a number for a missing value. */
    double number(int column) {
        double plain = row.plainNumber(column, opening.decimalComma());
        if (!Double.isNaN(plain) || row.length(column) == 0) {
            return plain;
        }
        String text = row.text(column);
        return Cells.number(text, opening.decimalComma())
                .orElseThrow(() -> fault(
                        column,
                        Cells.isNumber(text)
                                ? "does not use the decimal " + (opening.decimalComma() ? "comma" : "point")
                                        + " of the rows before. Use one mark, and none for thousands."
                                : "is not a number. Correct it, or leave the cell empty."));
    }

    double required(int column) {
        double value = number(column);
        if (!Double.isFinite(value)) {
            throw fault(column, "is not a number, but the row has a reading. Fill it in, or remove the row.");
        }
        return value;
    }

    double time(Shape.Clock clock) {
        if (!row.holds(clock.column(), lastTimeText)) {
            lastTime = clock.calendar() ? calendar(clock.column()) : required(clock.column());
            lastTimeText = row.characters(clock.column());
        }
        if (clock.timeOfDay().isEmpty()) {
            return lastTime;
        }
        int column = clock.timeOfDay().getAsInt();
        return lastTime
                + CalendarTime.secondsOfDay(row.text(column))
                        .orElseThrow(() -> fault(column, "is not a time of day such as 14:30:00."));
    }

    private double calendar(int column) {
        String text = row.text(column);
        return CalendarTime.seconds(text)
                .orElseThrow(() -> fault(
                        column,
                        CalendarTime.hasYearLast(text)
                                ? "gives the year last, so day and month could be mixed up. Write dates as 2024-03-15 14:30."
                                : "is not a calendar time such as 2024-03-15 14:30."));
    }

    /** Sets {@link #id}, and {@link #numberInId} if that is to be the label. */
    void identify(int column, boolean asLabel) {
        numberInId = row.plainNumber(column, opening.decimalComma()) + 0.0;
        if (!Double.isNaN(numberInId) && (asLabel || row.length(column) <= EXACT_DIGITS)) {
            id = Double.doubleToLongBits(numberInId);
            return;
        }
        Word word = words.computeIfAbsent(
                row.text(column), text -> new Word(FIRST_WORD + words.size(), asLabel ? label(text, column) : 0));
        if (row.length(column) == 0) {
            throw fault(column, "is empty, but the row has a reading. Fill it in, or remove the row.");
        }
        id = word.id;
        numberInId = word.number;
    }

    private double label(String word, int column) {
        Numbered name = Numbered.of(word)
                .orElseThrow(() -> fault(
                        column,
                        words.isEmpty()
                                        && !opening.sample(column)
                                                .filter(Cells::isNumber)
                                                .isPresent()
                                ? "has no number to serve as its label. Add a column of positions, and name it with --label."
                                : "is not a number, and has none in it to serve as its label."));
        firstWord = firstWord == null ? opening.sample(column).orElse(word) : firstWord;
        if (!Numbered.of(firstWord).map(Numbered::family).equals(Optional.of(name.family()))) {
            throw fault(
                    column,
                    "differs from " + Cells.quote(firstWord)
                            + " in more than a number, so the number cannot be its label. "
                            + "Correct it, or name a column of positions with --label.");
        }
        return name.number();
    }

    private InputException fault(int column, String what) {
        return row.fault(Cells.quote(row.text(column)) + " in column "
                + Cells.quote(opening.header().get(column)) + " " + what);
    }
}
