package graphon.protocol.saved;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.protocol.output.Tree;
import graphon.protocol.read.Dialect;
import graphon.protocol.settings.Settings;
import java.util.List;
import java.util.Optional;

/**
 * What is kept of a system beside its sums.
 *
 * @param own the settings given for it alone, as JSON
 * @param model the settings that its sums depend on, as JSON
 * @param faults where the latest damaged records were
 */
public record Description(String own, String model, Optional<Dialect> dialect, long damaged, List<String> faults) {
    private static final List<String> MODEL =
            List.of("topology", "ring-length", "state-period", "graphon", "label-range", "lateness", "max-gap");

    public static Description of(Config own, Settings settings) {
        Tree model = new Tree();
        MODEL.forEach(key -> model.with(key, settings.config().getAnyRef(key)));
        Tree given = new Tree();
        own.root().unwrapped().forEach(given::with);
        return new Description(given.compact(), model.compact(), Optional.empty(), 0, List.of());
    }

    public Description with(Optional<Dialect> found, long moreDamaged, List<String> newFaults) {
        return new Description(own, model, found, damaged + moreDamaged, newFaults.isEmpty() ? faults : newFaults);
    }

    /**
     * The settings with which to go on: its own, then those given now, then the model that it has had.
     *
     * @param what names the saved sums, for the refusal of a model that clashes with them
     */
    public Settings settings(Config given, String what) {
        Config mine = ConfigFactory.parseMap(Tree.parse(own));
        Config saved = ConfigFactory.parseMap(Tree.parse(model));
        boolean calendar = dialect.filter(known -> known.account().calendar()).isPresent();
        Settings before =
                Settings.of(saved.withFallback(mine).withFallback(given)).forCalendar(calendar);
        Config now = mine.withFallback(given).withFallback(saved);
        for (String key : MODEL) {
            if (dialect.isPresent()
                    && !before.with(now.withOnlyPath(key)).model().equals(before.model())) {
                throw new InputException(what + " has sums made with --" + key + " " + saved.getAnyRef(key)
                        + ", and cannot go on with " + now.getAnyRef(key) + ". Leave that setting out, or start anew.");
            }
        }
        return Settings.of(now).forCalendar(calendar);
    }
}
