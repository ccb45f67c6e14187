package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.protocol.read.Ids;
import graphon.protocol.text.Cells;
import java.util.stream.IntStream;

/** Reads the present row's cells as numbers, and names the line and column of one that is none. */
public record RowValues(Row row, Opening opening) {
    /** Not a number for a missing value. */
    public double number(int column) {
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

    /** The {@link Ids id} of the particle or run that a cell names. */
    long id(int column) {
        double number = row.plainNumber(column, opening.decimalComma());
        return isId(column, number) ? Ids.of(number) : Ids.of(row.text(column));
    }

    /** Whether a cell's {@link Row#plainNumber} will do for its id. */
    boolean isId(int column, double number) {
        return !Double.isNaN(number)
                && (row.length(column) <= Ids.EXACT_DIGITS || row.has(column, opening.decimalComma() ? ',' : '.'));
    }

    double required(int column) {
        double value = number(column);
        if (!Double.isFinite(value)) {
            throw fault(column, "is not a number, but the row has a reading. Fill it in, or remove the row.");
        }
        return value;
    }

    /** Refuses a row that is spoiled, lacks some of so many cells, or has more than the header. */
    public void checkWidth(int needed) {
        int width = opening.header().size();
        if (row.flaw() != null) {
            throw row.fault(row.flaw());
        }
        if (row.size() < needed
                || (row.size() > width && IntStream.range(width, row.size()).anyMatch(cell -> row.length(cell) > 0))) {
            throw row.fault("it has " + row.size() + (row.size() == 1 ? " cell, " : " cells, ")
                    + Cells.quote(row.texts()) + ", but the " + (opening.named() ? "header" : "first row") + " has "
                    + width + ". Correct the line, or put # before it.");
        }
    }

    InputException fault(int column, String what) {
        return row.fault(Cells.quote(row.text(column)) + " in column "
                + Cells.quote(opening.header().get(column)) + " " + what);
    }
}
