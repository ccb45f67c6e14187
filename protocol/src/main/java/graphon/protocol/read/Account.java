package graphon.protocol.read;

import graphon.numerics.intake.Readings;
import graphon.protocol.text.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How an input was read, for the user to check.
 *
 * @param form "long", "wide" or "matrix"
 * @param format such as "commas" or "JSON"
 * @param time the column of the times, or how they were counted
 * @param calendar whether times are calendar times, counted in seconds since 1970
 * @param label where the labels come from, in words
 * @param ignored the columns that were not read
 */
public record Account(
        String form,
        String format,
        boolean decimalComma,
        String time,
        String timeRemark,
        boolean calendar,
        String label,
        List<String> state,
        Optional<String> run,
        List<String> ignored) {

    public static final String MATRIX = "matrix";

    /** One line for each fact. */
    public List<String> sentences() {
        List<String> lines = new ArrayList<>();
        boolean separated = Character.isLowerCase(format.charAt(0));
        lines.add("a " + form + (form.equals(MATRIX) ? "" : " table") + (separated ? ", with " : ", as ") + format
                + (decimalComma ? " and decimal commas" : ""));
        lines.add(
                "time: " + (time.isEmpty() ? "" : Cells.quote(time) + (timeRemark.isEmpty() ? "" : ", ")) + timeRemark);
        lines.add("label: " + label);
        lines.add("state: "
                + (state.isEmpty()
                        ? "its entries"
                        : state.size() > Readings.MAX_DIMENSION
                                ? state.size() + " columns, " + Cells.quote(state.get(0)) + " to "
                                        + Cells.quote(state.getLast())
                                : Cells.quote(state)));
        run.ifPresent(column -> lines.add("run: " + Cells.quote(column)));
        if (!ignored.isEmpty()) {
            lines.add("not read: " + Cells.quote(ignored));
        }
        return lines;
    }
}
