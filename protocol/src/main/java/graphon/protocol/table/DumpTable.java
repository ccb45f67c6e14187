package graphon.protocol.table;

import graphon.numerics.Interval;
import graphon.protocol.text.Cells;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A LAMMPS text dump as rows: the time step, each atom's own columns, and its plain coordinates where the dump has only
 * scaled ones or image flags.
 */
public final class DumpTable implements Table {
    private static final char[] ITEM = "ITEM:".toCharArray();
    private static final List<String> AXES = List.of("x", "y", "z");

    private final Splitter lines;
    private final Row row = new Row();
    private final List<String> header = new ArrayList<>();
    private final List<Derived> derived = new ArrayList<>();
    private final List<Interval> box = new ArrayList<>();
    private List<String> own = List.of();
    private String section = "";
    private String clock = "timestep";
    private char[] time = new char[0];
    private boolean tilted;

    /** A coordinate along one axis, from one of the dump's columns and, unless that is -1, its image flag. */
    private record Derived(int axis, int column, boolean scaled, int image) {}

    private DumpTable(InputStream bytes) {
        lines = new Splitter(bytes, ' ');
    }

    public static Opening open(InputStream bytes) {
        return Opening.of(new DumpTable(bytes), "LAMMPS text");
    }

    @Override
    public List<String> header() {
        return header;
    }

    @Override
    public Row row() {
        return row;
    }

    @Override
    public boolean advance() {
        Row line = lines.row;
        while (lines.advance()) {
            if (line.holds(0, ITEM)) {
                begin(line.texts().subList(1, line.size()));
            } else if (section.equals("ATOMS")) {
                atom(line);
                return true;
            } else if (section.equalsIgnoreCase(clock)) {
                time = line.characters(0);
            } else if (section.equals("BOX") && line.size() > 1 && box.size() < AXES.size()) {
                box.add(new Interval(line.plainNumber(0, false), line.plainNumber(1, false)));
            }
        }
        return false;
    }

    private void begin(List<String> words) {
        section = words.isEmpty() ? "" : words.get(0);
        if (section.equals("TIME") && header.isEmpty()) {
            clock = "time";
        } else if (section.equals("BOX")) {
            box.clear();
            tilted = words.contains("xy") || words.contains("abc");
        } else if (section.equals("ATOMS") && header.isEmpty()) {
            name(words.subList(1, words.size()));
        } else if (section.equals("ATOMS") && !own.equals(words.subList(1, words.size()))) {
            throw lines.row.fault("the atoms' columns change from " + Cells.quote(own) + ". Split the dump there.");
        }
    }

    private void name(List<String> columns) {
        own = columns;
        header.add(clock);
        header.addAll(columns);
        for (String axis : AXES) {
            int image = columns.contains(axis + "su") ? -1 : columns.indexOf("i" + axis);
            Optional<String> source = Stream.of(axis + "u", axis + "su", axis, axis + "s")
                    .filter(columns::contains)
                    .findFirst();
            if (source.isPresent()
                    && !source.get().equals(axis + "u")
                    && (image >= 0 || !source.get().equals(axis))) {
                derived.add(new Derived(
                        AXES.indexOf(axis),
                        columns.indexOf(source.get()),
                        !source.get().equals(axis),
                        image));
                header.add(image >= 0 || source.get().endsWith("u") ? axis + "u" : axis);
            }
        }
        if (tilted && !derived.isEmpty()) {
            throw lines.row.fault(
                    "the box is triclinic, and its coordinates are scaled or wrapped. Dump xu, yu and zu instead.");
        }
    }

    private void atom(Row line) {
        row.begin(line.line());
        row.add(time, 0, time.length);
        for (int cell = 0; cell < line.size(); cell++) {
            row.add(line, cell);
        }
        if (line.size() != own.size()) {
            row.spoil("it has " + line.size() + " cells, but an atom has " + own.size() + ".");
            return;
        }
        for (Derived coordinate : derived) {
            Interval side =
                    coordinate.axis < box.size() ? box.get(coordinate.axis) : new Interval(Double.NaN, Double.NaN);
            double given = line.plainNumber(coordinate.column, false);
            double turns = coordinate.image < 0 ? 0 : line.plainNumber(coordinate.image, false);
            double value = (coordinate.scaled ? side.low() + given * side.length() : given) + turns * side.length();
            if (Double.isNaN(value)) {
                row.spoil("its coordinates, or the box's bounds, are not numbers.");
            }
            row.add(tools.jackson.core.io.NumberOutput.toString(value, true));
        }
    }
}
