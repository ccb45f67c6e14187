package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.intake.Readings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out a table's {@link Shape} from its header and first rows. It never guesses between two readings of them. */
final class ShapeFinder {
    private final Opening opening;
    private final List<String> names;
    private final ColumnChoice choice;
    private final Set<Integer> taken = new HashSet<>();

    private ShapeFinder(Opening opening, ColumnChoice choice) {
        this.opening = opening;
        this.names = opening.header();
        this.choice = choice;
    }

    static Shape find(Opening opening, ColumnChoice choice) {
        return new ShapeFinder(opening, choice).find();
    }

    private Shape find() {
        Optional<Integer> chosenTime = choice.time().map(name -> take(name, "--time"));
        Optional<Integer> chosenId = choice.id().map(name -> take(name, "--id"));
        Optional<Integer> chosenLabel = choice.label().map(name -> take(name, "--label"));
        List<Integer> chosenState =
                choice.state().stream().map(name -> take(name, "--state")).toList();
        Shape.Clock clock = clock(chosenTime);
        if (choice.sensors().isPresent()) {
            return wide(clock, matching(choice.sensors().get()));
        }
        Optional<Integer> id = chosenId.or(() -> only(Role.ID, "--id"));
        Optional<Integer> label = chosenLabel.or(() -> only(Role.LABEL, "--label"));
        boolean chosen = chosenId.isPresent() || chosenLabel.isPresent() || !chosenState.isEmpty();
        boolean manySensors = families(free()).stream().anyMatch(family -> family.size() > Readings.MAX_DIMENSION);
        if (!chosen && (manySensors || (id.isEmpty() && label.isEmpty()))) {
            return wide(clock, free());
        }
        int identity = id.or(() -> label).orElseThrow(() -> unclear("No column names the particle", "--id"));
        return new Shape.Tall(
                clock,
                identity,
                id.isPresent() && label.isPresent() ? OptionalInt.of(label.get()) : OptionalInt.empty(),
                chosenState.isEmpty() ? state() : chosenState);
    }

    private Shape.Clock clock(Optional<Integer> chosen) {
        List<Integer> dates = holding(Cells::isDate);
        List<Integer> clocks = holding(cell -> CalendarTime.secondsOfDay(cell).isPresent());
        boolean dateAlone = chosen.or(() -> dates.size() == 1 ? Optional.of(dates.get(0)) : Optional.empty())
                .flatMap(opening::sample)
                .filter(cell -> Cells.isDate(cell) && !cell.contains(":"))
                .isPresent();
        OptionalInt timeOfDay = dateAlone && clocks.size() == 1 ? OptionalInt.of(clocks.get(0)) : OptionalInt.empty();
        timeOfDay.ifPresent(taken::add);
        int column = chosen.or(() -> only(Role.TIME, "--time"))
                .or(() -> dates.size() == 1 ? Optional.of(dates.get(0)) : Optional.empty())
                .or(() -> only(Role.FRAME, "--time"))
                .or(() -> names.get(0).isEmpty() && families(free()).size() == 1 ? Optional.of(0) : Optional.empty())
                .orElseThrow(() -> unclear("No column names the time", "--time"));
        taken.add(column);
        return new Shape.Clock(
                column, timeOfDay, opening.sample(column).filter(Cells::isDate).isPresent());
    }

    private List<Integer> state() {
        List<Integer> axes = Stream.of(Role.X, Role.Y, Role.Z)
                .map(role -> free().stream()
                        .filter(column -> role.names(names.get(column)))
                        .toList())
                .takeWhile(found -> found.size() == 1)
                .map(found -> found.get(0))
                .toList();
        if (!axes.isEmpty()) {
            return axes;
        }
        List<Integer> numeric = holding(Cells::isNumber).stream()
                .filter(column -> !names.get(column).isEmpty())
                .toList();
        List<Integer> candidates = numeric.isEmpty() ? free() : numeric;
        return List.of(only(Role.STATE, "--state")
                .or(() -> candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty())
                .orElseThrow(() -> candidates.isEmpty()
                        ? unclear("No column is left for the state", "--state")
                        : ambiguous(candidates, "--state")));
    }

    private Shape.Wide wide(Shape.Clock clock, List<Integer> columns) {
        List<List<Integer>> families = families(columns);
        if (families.isEmpty()) {
            throw new InputException(
                    "The columns " + Cells.quote(names) + " make neither a long table, with a header such as t,id,x, "
                            + "nor a wide one, with each sensor's position in its name, as in t,wtr_0.5,wtr_1.0. "
                            + "For a long table, name the columns with --id and --state.");
        }
        List<Integer> sensors = families.get(0);
        String prefix = numbered(sensors.get(0)).before();
        for (List<Integer> rival : families.subList(1, families.size())) {
            if (rival.size() > 1
                    || sensors.size() == 1
                    || choice.sensors().isPresent()
                    || numbered(rival.get(0)).before().equals(prefix)) {
                throw new InputException(
                        "The columns " + Cells.quote(List.of(names.get(sensors.get(0)), names.get(rival.get(0))))
                                + " differ in more than a number, so they may be other quantities or units. "
                                + "Choose one kind with --columns, as in --columns 'wtr_*', or give their names one form.");
            }
        }
        Set<String> seen = new HashSet<>();
        for (int column : sensors) {
            if (!seen.add(names.get(column))) {
                throw new InputException(
                        "Two columns are named " + Cells.quote(names.get(column)) + ". Remove or rename one.");
            }
        }
        return new Shape.Wide(
                clock,
                sensors.stream().mapToInt(Integer::intValue).toArray(),
                sensors.stream()
                        .mapToDouble(column -> numbered(column).number())
                        .toArray());
    }

    /** The columns that have a number in their names, by family, the largest first. */
    private List<List<Integer>> families(List<Integer> columns) {
        Map<String, List<Integer>> families = new LinkedHashMap<>();
        for (int column : columns) {
            Numbered.of(names.get(column))
                    .ifPresent(name -> families.computeIfAbsent(name.family(), key -> new ArrayList<>())
                            .add(column));
        }
        return families.values().stream()
                .sorted(Comparator.comparingInt(family -> -family.size()))
                .toList();
    }

    private Numbered numbered(int column) {
        return Numbered.of(names.get(column)).orElseThrow();
    }

    private List<Integer> matching(String glob) {
        Pattern pattern = Pattern.compile(
                Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"), Pattern.CASE_INSENSITIVE);
        List<Integer> found = free().stream()
                .filter(column -> pattern.matcher(names.get(column)).matches())
                .toList();
        if (found.isEmpty()) {
            throw new InputException("No column matches --columns " + Cells.quote(glob) + ". The columns are "
                    + Cells.quote(names) + ".");
        }
        return found;
    }

    private int take(String name, String flag) {
        int column = IntStream.range(0, names.size())
                .filter(at -> names.get(at).equalsIgnoreCase(name))
                .boxed()
                .min(Comparator.comparing(at -> !names.get(at).equals(name)))
                .orElseThrow(() -> new InputException("There is no column " + Cells.quote(name) + " for " + flag
                        + ". The columns are " + Cells.quote(names) + "."));
        taken.add(column);
        return column;
    }

    /** Takes the one free column whose name has a role, if there is one. */
    private Optional<Integer> only(Role role, String flag) {
        List<Integer> found =
                free().stream().filter(column -> role.names(names.get(column))).toList();
        List<Integer> exact = found.stream()
                .filter(column -> role == Role.ID && names.get(column).equalsIgnoreCase("id"))
                .toList();
        found = exact.isEmpty() ? found : exact;
        if (found.size() > 1) {
            throw ambiguous(found, flag);
        }
        taken.addAll(found);
        return found.stream().findFirst();
    }

    private List<Integer> holding(Predicate<String> kind) {
        return free().stream()
                .filter(column -> opening.sample(column).filter(kind).isPresent())
                .toList();
    }

    private List<Integer> free() {
        return IntStream.range(0, names.size())
                .filter(column -> !taken.contains(column))
                .boxed()
                .toList();
    }

    private InputException ambiguous(List<Integer> columns, String flag) {
        return new InputException(
                "Each of " + Cells.quote(columns.stream().map(names::get).toList()) + " could be the "
                        + flag.substring(2) + ". Choose with " + flag + ".");
    }

    private InputException unclear(String what, String flag) {
        return new InputException(what + ". The columns are " + Cells.quote(names) + "; choose with " + flag + ".");
    }
}
