package graphon.protocol.table;

import graphon.protocol.text.Numbered;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which columns of a table hold what. Columns are numbered from zero. */
sealed interface Shape {
    Clock clock();

    Optional<Integer> run();

    /** The columns of the state, or of the sensors. */
    List<Integer> values();

    /** The columns that are read, in any order. */
    default List<Integer> used() {
        Stream<Integer> own =
                this instanceof Tall tall ? Stream.concat(Stream.of(tall.id), tall.label.stream()) : Stream.empty();
        return Stream.of(clock().used(), run().stream(), own, values().stream())
                .flatMap(columns -> columns)
                .toList();
    }

    /**
     * Where the times are. With no column, rows are counted.
     *
     * @param timeOfDay a second column, where the first holds dates alone
     */
    record Clock(Optional<Integer> column, Optional<Integer> timeOfDay) {
        Stream<Integer> used() {
            return Stream.concat(column.stream(), timeOfDay.stream());
        }
    }

    /**
     * A row is one reading. With no label column, the label follows from the id.
     *
     * @param flat further coordinates, which are left out for being zero
     */
    record Tall(
            Clock clock,
            Optional<Integer> run,
            int id,
            Optional<Integer> label,
            List<Integer> values,
            List<Integer> flat)
            implements Shape {}

    /**
     * A row is one time, and each sensor has a column.
     *
     * @param unit the name into whose unit the labels were converted, if they come from the names
     */
    record Wide(
            Clock clock,
            Optional<Integer> run,
            List<Integer> values,
            long[] ids,
            double[] labels,
            Optional<Numbered> unit)
            implements Shape {}
}
