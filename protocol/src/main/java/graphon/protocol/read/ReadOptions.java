package graphon.protocol.read;

import graphon.protocol.text.Numbered;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How an input is read.
 *
 * @param rowsAreTimes of a matrix; if empty, its numbers must tell
 * @param labelUnit a name such as {@code 10Y}, into whose unit the numbers in names like it are converted
 * @param dimension of the state, where an earlier input has settled it
 */
public record ReadOptions(
        ColumnChoice columns,
        Timing timing,
        Optional<LabelMap> labels,
        Optional<Boolean> rowsAreTimes,
        Optional<Numbered> labelUnit,
        OptionalInt dimension,
        Damage.Tolerance tolerance,
        int batchSize) {

    /** With what one input has shown, so that the next is read alike. */
    public ReadOptions with(Timing found, Optional<Numbered> foundUnit, OptionalInt foundDimension) {
        return new ReadOptions(columns, found, labels, rowsAreTimes, foundUnit, foundDimension, tolerance, batchSize);
    }

    /** These options, with what they leave open as an earlier input settled it. */
    public ReadOptions after(Dialect earlier) {
        return with(
                timing.with(timing.unit().or(earlier::unit), timing.order().or(earlier::order)),
                earlier.labelUnit(),
                earlier.dimension());
    }

    public ReadOptions inBatchesUpTo(long size) {
        return new ReadOptions(columns, timing, labels, rowsAreTimes, labelUnit, dimension, tolerance, (int)
                Math.min(size, batchSize));
    }

    public ReadOptions tolerating(Damage.Tolerance other) {
        return new ReadOptions(columns, timing, labels, rowsAreTimes, labelUnit, dimension, other, batchSize);
    }
}
