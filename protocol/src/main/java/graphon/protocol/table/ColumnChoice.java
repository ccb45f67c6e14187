package graphon.protocol.table;

import java.util.List;
import java.util.Optional;

/**
 * The columns that the user has named. The rest are told by their names.
 *
 * @param sensors a pattern, with * and ?, for a wide table's sensor columns
 */
public record ColumnChoice(
        Optional<String> time,
        Optional<String> id,
        Optional<String> label,
        List<String> state,
        Optional<String> sensors) {
    public static final ColumnChoice NONE =
            new ColumnChoice(Optional.empty(), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
}
