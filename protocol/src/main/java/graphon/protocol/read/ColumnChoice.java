package graphon.protocol.read;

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
        Optional<String> run,
        Optional<String> sensors) {

    public boolean namesLongTable() {
        return id.isPresent() || label.isPresent() || !state.isEmpty();
    }
}
