package graphon.feeds;

import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An MQTT topic filter in which {system} and {id} each stand for a level. */
record Topic(List<String> levels) {
    private static final Set<String> PARTS = Set.of("{system}", "{id}");

    static Topic of(String pattern) {
        List<String> levels = List.of(pattern.split("/", -1));
        for (int k = 0; k < levels.size(); k++) {
            String level = levels.get(k);
            boolean whole = PARTS.contains(level) || level.equals("+") || (level.equals("#") && k == levels.size() - 1);
            if (!whole && level.matches(".*[{}+#].*")) {
                throw new InputException("In --topic, " + Cells.quote(level)
                        + " is no level. {system}, {id}, + and a last # each fill a whole one.");
            }
        }
        return new Topic(levels);
    }

    String filter() {
        return levels.stream().map(level -> PARTS.contains(level) ? "+" : level).collect(Collectors.joining("/"));
    }

    /** False for what an earlier subscription of the same session still brings. */
    boolean matches(List<String> actual) {
        boolean open = levels.getLast().equals("#");
        int fixed = levels.size() - (open ? 1 : 0);
        return (open ? actual.size() >= fixed : actual.size() == fixed)
                && IntStream.range(0, fixed)
                        .allMatch(k -> levels.get(k).equals(actual.get(k))
                                || levels.get(k).equals("+")
                                || PARTS.contains(levels.get(k)));
    }

    Optional<String> part(String name, List<String> actual) {
        return levels.contains(name) ? Optional.of(actual.get(levels.indexOf(name))) : Optional.empty();
    }
}
