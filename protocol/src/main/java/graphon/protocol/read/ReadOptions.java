package graphon.protocol.read;

import graphon.protocol.text.Numbered;
import java.util.Optional;

/**
 * How an input is read.
 *
 * @param rowsAreTimes of a matrix; if empty, its numbers must tell
 * @param labelUnit a name such as {@code 10Y}, into whose unit the numbers in names like it are converted
 */
public record ReadOptions(
        ColumnChoice columns,
        Timing timing,
        Optional<LabelMap> labels,
        Optional<Boolean> rowsAreTimes,
        Optional<Numbered> labelUnit,
        Damage.Tolerance tolerance,
        int batchSize) {

    /** With what one input has shown, so that the next is read alike. */
    public ReadOptions with(Timing found, Optional<Numbered> foundUnit) {
        return new ReadOptions(columns, found, labels, rowsAreTimes, foundUnit, tolerance, batchSize);
    }

    public ReadOptions tolerating(Damage.Tolerance other) {
        return new ReadOptions(columns, timing, labels, rowsAreTimes, labelUnit, other, batchSize);
    }
}
