package graphon.protocol.table;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a column's name says that it holds. Letter case and a unit after the name do not matter. */
enum Role {
    TIME("t", "time", "times", "datetime", "date", "timestamp", "utc"),
    /** Stands for time where no column is. */
    FRAME("frame", "step", "timestep", "tick", "iteration"),
    ID("id", "particle", "sensor", "node", "agent", "oscillator", "station", "channel", "track", "i"),
    LABEL("label", "u", "depth", "height", "milepost", "maturity"),
    X("x"),
    Y("y"),
    Z("z"),
    STATE("state", "value", "reading"),
    RUN("run", "replicate", "seed", "trial");

    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern UNIT = Pattern.compile("[(\\[].*");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> words;

    Role(String... words) {
        this.words = Set.of(words);
    }

    boolean names(String column) {
        String name = UNIT.matcher(column).replaceFirst("");
        if (name.isEmpty() || name.chars().anyMatch(Character::isDigit)) {
            return false;
        }
        List<String> parts = WORD_BREAK
                .splitAsStream(name)
                .filter(part -> !part.isEmpty())
                .map(part -> part.toLowerCase(Locale.ROOT))
                .toList();
        if (parts.isEmpty()) {
            return false;
        }
        String first = parts.get(0);
        String last = parts.get(parts.size() - 1);
        // T_water is no time and sensor_depth no id, but t_s and sensor_id are.
        boolean leads = words.contains(first)
                && (parts.size() == 1 || (this != ID && (first.length() > 1 || last.length() <= 3)));
        return leads || (last.length() > 1 && words.contains(last));
    }
}
