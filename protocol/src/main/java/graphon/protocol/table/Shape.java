package graphon.protocol.table;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Which columns of a table hold what. Columns are numbered from zero. */
sealed interface Shape {
    Clock clock();

    /** The columns that are read, in any order. */
    List<Integer> used();

    /** The time's column and, where that holds dates alone, a second with the time of day. */
    record Clock(int column, OptionalInt timeOfDay, boolean calendar) {
        Stream<Integer> used() {
            return Stream.concat(Stream.of(column), timeOfDay.stream().boxed());
        }
    }

    /** A row is one reading. With no label column, the label is the number in the id. */
    record Tall(Clock clock, int id, OptionalInt label, List<Integer> state) implements Shape {
        @Override
        public List<Integer> used() {
            return Stream.of(clock.used(), Stream.of(id), label.stream().boxed(), state.stream())
                    .flatMap(columns -> columns)
                    .toList();
        }
    }

    /** A row is one time, and each sensor has a column, with its label in the name. */
    record Wide(Clock clock, int[] sensors, double[] labels) implements Shape {
        @Override
        public List<Integer> used() {
            return Stream.concat(clock.used(), Arrays.stream(sensors).boxed()).toList();
        }
    }
}
