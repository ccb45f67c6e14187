package graphon.protocol.table;

import graphon.numerics.intake.Readings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a table was read, for the user to check.
 *
 * @param form "long" or "wide"
 * @param calendar whether times are calendar times, counted in seconds since 1970
 * @param label where the labels come from, in words
 * @param ignored the columns that were not read
 */
public record TableAccount(
        String form,
        String separator,
        boolean decimalComma,
        String time,
        boolean calendar,
        String label,
        List<String> state,
        List<String> ignored) {

    static TableAccount of(Opening opening, Shape shape) {
        List<String> names = opening.header();
        Set<Integer> used = new HashSet<>(shape.used());
        String label = "the number in each column's name";
        List<Integer> state = List.of();
        if (shape instanceof Shape.Tall tall) {
            label = tall.label().isPresent()
                    ? Cells.quote(names.get(tall.label().getAsInt())) + ", for each "
                            + Cells.quote(names.get(tall.id()))
                    : "the number in " + Cells.quote(names.get(tall.id()));
            state = tall.state();
        } else if (shape instanceof Shape.Wide wide) {
            state = Arrays.stream(wide.sensors()).boxed().toList();
        }
        return new TableAccount(
                shape instanceof Shape.Wide ? "wide" : "long",
                opening.separatorName(),
                opening.decimalComma(),
                shape.clock().used().map(names::get).collect(Collectors.joining(" + ")),
                shape.clock().calendar(),
                label,
                state.stream().map(names::get).toList(),
                IntStream.range(0, names.size())
                        .filter(column ->
                                !used.contains(column) && !names.get(column).isEmpty())
                        .mapToObj(names::get)
                        .toList());
    }

    /** One line for each fact. */
    public List<String> sentences() {
        List<String> lines = new ArrayList<>();
        lines.add("a " + form + " table, with " + separator + (decimalComma ? " and decimal commas" : ""));
        lines.add("time: " + Cells.quote(time) + (calendar ? ", calendar times counted in seconds" : ""));
        lines.add("label: " + label);
        lines.add("state: "
                + (state.size() > Readings.MAX_DIMENSION
                        ? state.size() + " columns, " + Cells.quote(state.get(0)) + " to "
                                + Cells.quote(state.get(state.size() - 1))
                        : Cells.quote(state)));
        if (!ignored.isEmpty()) {
            lines.add("not read: " + Cells.quote(ignored));
        }
        return lines;
    }
}
