package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.protocol.read.LabelMap;
import graphon.protocol.text.Cells;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a table of two columns, an id and its label, with or without a header. */
public final class LabelMapFile {
    private LabelMapFile() {}

    public static LabelMap read(Path file) {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new InputException("There is no readable file " + file + " for --label-map.");
        }
        try {
            byte[] bytes = org.apache.commons.io.IOUtils.toByteArray(file.toUri());
            return LabelMap.of(pairs(Preamble.SEPARATORS.stream()
                    .map(separator -> rows(bytes, separator))
                    .max(Comparator.comparingLong(
                            rows -> rows.stream().filter(LabelMapFile::isPair).count()))
                    .orElseThrow()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InputException e) {
            throw new InputException(file + ": " + e.getMessage(), e);
        }
    }

    private static List<List<String>> rows(byte[] bytes, char separator) {
        List<List<String>> rows = new ArrayList<>();
        for (Splitter lines = new Splitter(new ByteArrayInputStream(bytes), separator); lines.advance(); ) {
            if (!lines.isComment()) {
                rows.add(lines.row.texts());
            }
        }
        return rows;
    }

    private static boolean isPair(List<String> row) {
        return row.size() == 2 && row.stream().anyMatch(Cells::isNumber);
    }

    private static List<Map.Entry<String, Double>> pairs(List<List<String>> rows) {
        List<List<String>> header = rows.stream()
                .takeWhile(row -> row.stream().noneMatch(Cells::isNumber))
                .toList();
        List<String> names = header.isEmpty() ? List.of() : header.getLast();
        int id = names.size() == 2
                        && !Role.ID.names(names.get(0))
                        && (Role.ID.names(names.get(1)) || Role.LABEL.names(names.get(0)))
                ? 1
                : 0;
        List<List<String>> data = rows.subList(header.size(), rows.size());
        Optional<List<String>> odd = data.stream()
                .filter(row -> !isPair(row) || !Cells.isNumber(row.get(1 - id)))
                .findFirst();
        if (data.isEmpty() || odd.isPresent()) {
            throw new InputException("Each row of a label map holds an id and its label, as in 17,0.5"
                    + odd.map(row -> ", but one holds " + Cells.quote(row)).orElse("") + ".");
        }
        return data.stream()
                .map(row -> Map.entry(
                        row.get(id),
                        Cells.number(row.get(1 - id), row.get(1 - id).contains(","))
                                .orElseThrow()))
                .toList();
    }
}
