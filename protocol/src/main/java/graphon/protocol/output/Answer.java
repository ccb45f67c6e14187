package graphon.protocol.output;

import graphon.numerics.estimate.Estimate;
import graphon.numerics.simulation.Truth;
import graphon.protocol.read.Account;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.TimeScale;
import java.util.List;
import java.util.Optional;

/**
 * An estimate with all that a figure's caption needs.
 *
 * @param source the files or the system that it is of
 * @param account how the input was read, if any has been
 * @param damaged where the first damaged records were, and what was wrong
 */
public record Answer(
        Estimate estimate,
        String version,
        String source,
        Optional<Account> account,
        List<String> damaged,
        Settings settings) {
    public Answer with(Estimate other) {
        return new Answer(other, version, source, account, damaged, settings);
    }

    public TimeScale scale() {
        return settings.scale();
    }

    public Optional<Truth> truth() {
        return settings.truth();
    }
}
