package graphon.protocol.settings;

import graphon.numerics.InputException;
import graphon.protocol.read.ColumnChoice;
import graphon.protocol.read.Damage;
import graphon.protocol.read.LabelMap;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.Tick;
import graphon.protocol.read.Timing;
import graphon.protocol.table.LabelMapFile;
import graphon.protocol.text.Cells;
import graphon.protocol.text.DateOrder;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The settings that say how an input is read. */
final class ReadSettings {
    private ReadSettings() {}

    static ReadOptions of(Keys keys, TimeScale scale, int batchSize) {
        return new ReadOptions(
                new ColumnChoice(
                        keys.text("time"),
                        keys.text("id"),
                        keys.text("label"),
                        keys.list("state").orElse(List.of()),
                        keys.text("run"),
                        keys.text("columns")),
                new Timing(
                        keys.optional("dt", scale::duration),
                        keys.number("start"),
                        keys.choice("time-unit", Tick.class),
                        scale.zone(),
                        keys.choice("date-order", DateOrder.class)),
                labels(keys),
                keys.text("rows")
                        .map(given -> Hocon.oneOf(keys.config(), "rows", "times", "particles")
                                .equals("times")),
                Optional.empty(),
                OptionalInt.empty(),
                keys.config().getBoolean("strict") ? Damage.Tolerance.NONE : Damage.Tolerance.SOME,
                batchSize);
    }

    static ZoneId zone(Keys keys) {
        String name = keys.config().getString("timezone");
        try {
            return name.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new InputException(
                    "There is no time zone " + Cells.quote(name) + ". Give one such as Europe/Berlin or +01:00.", e);
        }
    }

    private static Optional<LabelMap> labels(Keys keys) {
        if (!keys.isObject("label-map")) {
            return keys.text("label-map").map(Path::of).map(LabelMapFile::read);
        }
        return Optional.of(LabelMap.of(keys.config().getObject("label-map").entrySet().stream()
                .map(pair -> Map.entry(
                        pair.getKey(),
                        Keys.number("label-map", String.valueOf(pair.getValue().unwrapped()))))
                .toList()));
    }
}
