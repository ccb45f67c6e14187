package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.protocol.read.Ids;
import graphon.protocol.read.LabelMap;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.text.Cells;
import graphon.protocol.text.Numbered;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Tells the particle of a long table's present row, and its label. */
final class Identities {
    /** More distinct words than this are looked up anew, so that a stream of them cannot fill the heap. */
    private static final int MOST_REMEMBERED = 1 << 21;

    private static final Set<String> NO_NAMES = Set.of("", "nan", "null", "none", "#n/a");

    private final RowValues values;
    private final Row row;
    private final int idColumn;
    private final int labelColumn;
    private final Optional<LabelMap> map;
    private final Optional<Numbered> unit;
    /** By the word's {@link Ids id}. */
    private final Long2DoubleOpenHashMap labelOfWord = new Long2DoubleOpenHashMap();

    /** Set by {@link #read}. */
    long id;

    double label;

    Identities(RowValues values, Shape.Tall shape, ReadOptions options) {
        this.values = values;
        row = values.row();
        idColumn = shape.id();
        labelColumn = shape.label().orElse(idColumn);
        map = options.labels();
        labelOfWord.defaultReturnValue(Double.NaN);
        List<Numbered> names = values.opening()
                .samples(labelColumn)
                .flatMap(cell -> Numbered.of(cell).stream())
                .toList();
        if (map.isEmpty()
                && names.isEmpty()
                && values.opening().samples(labelColumn).findAny().isPresent()) {
            throw new InputException(
                    "The ids, such as "
                            + Cells.quote(values.opening()
                                    .samples(labelColumn)
                                    .findFirst()
                                    .orElseThrow())
                            + ", have no number to serve as their label. Give their positions with --label-map, or in a column named with --label.");
        }
        unit = names.stream()
                .findFirst()
                .filter(first -> map.isEmpty())
                .map(first -> options.labelUnit()
                        .filter(earlier -> first.in(earlier).isPresent())
                        .orElseGet(() -> Numbered.inLargestUnit(names)));
    }

    /** The name into whose unit labels are converted. */
    Optional<Numbered> unit() {
        return unit;
    }

    void read() {
        boolean comma = values.opening().decimalComma();
        double number = row.plainNumber(idColumn, comma);
        id = values.isId(idColumn, number) ? Ids.of(number) : idOf(row.text(idColumn));
        if (map.isPresent()) {
            label = map.get()
                    .label(id)
                    .orElseThrow(
                            () -> new Misread(values.fault(idColumn, "has no label in --label-map. Add it there.")));
            return;
        }
        label = (labelColumn == idColumn ? number : row.plainNumber(labelColumn, comma)) + 0.0;
        if (Double.isNaN(label)) {
            label = remembered(labelColumn == idColumn ? id : Ids.of(row.text(labelColumn)));
        }
    }

    private long idOf(String word) {
        if (word.length() <= 4 && NO_NAMES.contains(word.toLowerCase(Locale.ROOT))) {
            throw values.fault(
                    idColumn, "names no particle, but the row has a reading. Fill it in, or remove the row.");
        }
        return Ids.of(word);
    }

    private double remembered(long word) {
        double known = labelOfWord.get(word);
        if (Double.isNaN(known)) {
            if (labelOfWord.size() > MOST_REMEMBERED) {
                labelOfWord.clear();
            }
            known = labelOf(row.text(labelColumn));
            labelOfWord.put(word, known);
        }
        return known;
    }

    private double labelOf(String word) {
        Numbered name = Numbered.of(word)
                .orElseThrow(
                        () -> values.fault(labelColumn, "is not a number, and has none in it to serve as its label."));
        Numbered usual = unit.orElse(name);
        return name.in(usual).orElseThrow(() -> {
            InputException fault = values.fault(
                    labelColumn,
                    "differs from "
                            + Cells.quote(usual.before() + Numbers.significant(usual.number(), 12) + usual.after())
                            + " in more than a number, so the number cannot be its label. Correct it, or give --label-map.");
            return usual.family().equals("#") ? fault : new Misread(fault);
        });
    }
}
