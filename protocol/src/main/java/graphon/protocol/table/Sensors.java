package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.Ids;
import graphon.protocol.read.LabelMap;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.text.Cells;
import graphon.protocol.text.Numbered;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Picks a wide table's sensors from among its other columns, and finds their labels. */
record Sensors(Opening opening, ReadOptions options, Columns columns) {
    /** Whether there are too many to be the axes of one state. */
    boolean areMany() {
        return families(columns.free()).stream().anyMatch(family -> family.size() > Readings.MAX_DIMENSION);
    }

    Shape.Wide wide(Shape.Clock clock, Optional<Integer> run) {
        List<Integer> candidates =
                options.columns().sensors().map(this::matching).orElseGet(columns::free);
        Optional<LabelMap> map = options.labels();
        List<Integer> sensors = map.isPresent() ? mapped(candidates, map.get()) : numbered(candidates);
        Set<Long> seen = new HashSet<>();
        for (int column : sensors) {
            if (!seen.add(Ids.of(columns.name(column)))) {
                throw new InputException(
                        "Two columns are named " + Cells.quote(columns.name(column)) + ". Remove or rename one.");
            }
        }
        Optional<Numbered> unit = map.isPresent() ? Optional.empty() : Optional.of(unit(sensors));
        return new Shape.Wide(
                clock,
                run,
                sensors,
                sensors.stream()
                        .mapToLong(column -> Ids.of(columns.name(column)))
                        .toArray(),
                sensors.stream()
                        .mapToDouble(column -> map.isPresent()
                                ? label(column, map.get()).orElseThrow()
                                : name(column).in(unit.orElseThrow()).orElseThrow())
                        .toArray(),
                unit);
    }

    private Numbered unit(List<Integer> sensors) {
        return options.labelUnit()
                .filter(earlier -> name(sensors.get(0)).in(earlier).isPresent())
                .orElseGet(() ->
                        Numbered.inLargestUnit(sensors.stream().map(this::name).toList()));
    }

    /** By the column's name or, among names like the others, by the number in it. */
    private Optional<Double> label(int column, LabelMap map) {
        return map.label(Ids.of(columns.name(column)))
                .or(() -> columns.numbered(column).flatMap(name -> map.label(Ids.of(name.number()))));
    }

    private List<Integer> mapped(List<Integer> candidates, LabelMap map) {
        List<Integer> byName = candidates.stream()
                .filter(column -> map.label(Ids.of(columns.name(column))).isPresent())
                .toList();
        if (!byName.isEmpty() && options.columns().sensors().isEmpty()) {
            return byName;
        }
        List<Integer> sensors = byName.isEmpty() ? numbered(candidates) : candidates;
        sensors.stream()
                .filter(column -> label(column, map).isEmpty())
                .findFirst()
                .ifPresent(column -> {
                    throw new InputException(
                            "--label-map has no label for the column " + Cells.quote(columns.name(column)) + ".");
                });
        return sensors;
    }

    private List<Integer> numbered(List<Integer> candidates) {
        List<List<Integer>> families = families(candidates);
        if (families.isEmpty()) {
            throw new InputException("The columns " + Cells.quote(opening.header())
                    + " make neither a long table, with a header such as t,id,x, "
                    + "nor a wide one, with each sensor's position in its name, as in t,wtr_0.5,wtr_1.0. "
                    + "For a long table, name the columns with --id and --state; for a wide one, give --label-map.");
        }
        List<Integer> sensors = new ArrayList<>(families.get(0));
        Numbered usual = name(sensors.get(0));
        for (List<Integer> rival : families.subList(1, families.size())) {
            Numbered other = name(rival.get(0));
            boolean akin = usual.before().isEmpty()
                    ? other.before().isEmpty()
                    : other.before().startsWith(usual.before());
            if (other.in(usual).isPresent()) {
                sensors.addAll(rival);
            } else if (rival.size() > 1
                    || families.get(0).size() == 1
                    || options.columns().sensors().isPresent()
                    || akin) {
                throw new InputException(
                        "The columns " + Cells.quote(List.of(columns.name(sensors.get(0)), columns.name(rival.get(0))))
                                + " differ in more than a number, so they may be other quantities or units. "
                                + "Choose one kind with --columns, as in --columns "
                                + Cells.quote(usual.family().replace('#', '*')) + ", or give --label-map.");
            }
        }
        sensors.sort(null);
        return ofUsualUnit(sensors);
    }

    /** A logger's channels may be named alike, and only the row of units tell the battery's from the rest. */
    private List<Integer> ofUsualUnit(List<Integer> sensors) {
        Map<String, List<Integer>> byUnit = sensors.stream()
                .collect(
                        Collectors.groupingBy(column -> column < opening.units().size()
                                ? opening.units().get(column).toLowerCase(Locale.ROOT)
                                : ""));
        return byUnit.entrySet().stream()
                .filter(unit -> !unit.getKey().isEmpty()
                        && !byUnit.containsKey("")
                        && 3 * unit.getValue().size() > 2 * sensors.size())
                .filter(unit -> options.columns().sensors().isEmpty())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(sensors);
    }

    /** The columns that have a number in their names, by family, the largest first. */
    private List<List<Integer>> families(List<Integer> candidates) {
        Map<String, List<Integer>> families = new LinkedHashMap<>();
        for (int column : candidates) {
            columns.numbered(column)
                    .ifPresent(name -> families.computeIfAbsent(name.family(), key -> new ArrayList<>())
                            .add(column));
        }
        return families.values().stream()
                .sorted(Comparator.comparingInt(family -> -family.size()))
                .toList();
    }

    private Numbered name(int column) {
        return columns.numbered(column).orElseThrow();
    }

    private List<Integer> matching(String glob) {
        List<Integer> found = columns.named(name -> org.apache.commons.io.FilenameUtils.wildcardMatch(
                name, glob, org.apache.commons.io.IOCase.INSENSITIVE));
        if (found.isEmpty()) {
            throw new InputException("No column matches --columns " + Cells.quote(glob) + ". The columns are "
                    + Cells.quote(opening.header()) + ".");
        }
        return found;
    }
}
