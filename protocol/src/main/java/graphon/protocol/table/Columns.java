package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import graphon.protocol.text.Numbered;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's columns, of which each can be taken for one purpose. */
final class Columns {
    private final Opening opening;
    private final Set<Integer> taken = new HashSet<>();
    private final Map<Integer, Optional<Numbered>> numbered = new HashMap<>();

    Columns(Opening opening) {
        this.opening = opening;
    }

    String name(int column) {
        return opening.header().get(column);
    }

    Optional<Numbered> numbered(int column) {
        return numbered.computeIfAbsent(column, first -> Numbered.of(name(column)));
    }

    int take(int column) {
        taken.add(column);
        return column;
    }

    /** Takes the column that a flag names. Letter case and a unit may be left out. */
    int take(String name, String flag) {
        return take(Stream.<Predicate<String>>of(
                        name::equals,
                        name::equalsIgnoreCase,
                        own -> Role.withoutUnit(own).equalsIgnoreCase(name))
                .flatMap(matches -> all().filter(column -> matches.test(name(column))))
                .findFirst()
                .orElseThrow(() -> new InputException("There is no column " + Cells.quote(name) + " for " + flag
                        + ". The columns are " + Cells.quote(opening.header()) + ".")));
    }

    /** Takes the one candidate, if there is any. */
    Optional<Integer> only(List<Integer> candidates, String flag) {
        if (candidates.size() > 1) {
            throw ambiguous(candidates, flag);
        }
        return candidates.stream().findFirst().map(this::take);
    }

    List<Integer> named(Predicate<String> name) {
        return free().stream().filter(column -> name.test(name(column))).toList();
    }

    List<Integer> holding(Predicate<String> kind) {
        return holding(kind, free());
    }

    List<Integer> holding(Predicate<String> kind, List<Integer> among) {
        return among.stream().filter(column -> opening.holds(column, kind)).toList();
    }

    List<Integer> free() {
        return all().filter(column -> !taken.contains(column)).toList();
    }

    private Stream<Integer> all() {
        return IntStream.range(0, opening.header().size()).boxed();
    }

    InputException ambiguous(List<Integer> columns, String flag) {
        return new InputException(
                "Each of " + Cells.quote(columns.stream().map(this::name).toList()) + " could be the "
                        + flag.substring(2) + ". Choose with " + flag + ".");
    }

    InputException unclear(String what, String mend) {
        return new InputException(what + ". The columns are " + Cells.quote(opening.header()) + "; " + mend + ".");
    }
}
