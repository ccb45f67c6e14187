package graphon.protocol.formats;

import graphon.numerics.InputException;
import graphon.protocol.matrix.Npy;
import graphon.protocol.matrix.TextMatrix;
import graphon.protocol.read.Bytes;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.table.DelimitedTable;
import graphon.protocol.table.DumpTable;
import graphon.protocol.table.JsonTable;
import graphon.protocol.table.Opening;
import graphon.protocol.table.Table;
import graphon.protocol.table.TableReader;
import graphon.protocol.text.Cells;
import graphon.protocol.text.DateOrder;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells an input's format by its first bytes, and opens the reader for it. */
public final class Formats {
    private static final int LOOK = 1 << 16;
    private static final Pattern PRELUDE =
            Pattern.compile("^(?:\u00ef\u00bb\u00bf|\u00ff\u00fe|\u00fe\u00ff)?(?:\\s*+(?:#|//|```).*+)*+\\s*");
    private static final Pattern JSON = Pattern.compile("\\{\\s*[\"}]|\\[\\s*[\\[{\\]]");

    private Formats() {}

    public static ReadingSource open(Bytes bytes, ReadOptions options) throws IOException {
        try {
            BufferedInputStream stream = unpacked(bytes.open());
            return start(stream).startsWith(Npy.MAGIC)
                    ? Npy.open(stream, options)
                    : table(opening(stream), bytes, options);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static ReadingSource table(Opening opening, Bytes bytes, ReadOptions options) throws IOException {
        boolean bare = !opening.named() && !opening.header().get(0).equals(Opening.DATE);
        if (options.columns().time().isEmpty()
                && !options.columns().namesLongTable()
                && (bare || TextMatrix.hasTimesForHeader(opening, options))) {
            return TextMatrix.open(opening, options);
        }
        Optional<Integer> dates =
                options.timing().order().isPresent() ? Optional.empty() : TableReader.openDates(opening, options);
        if (dates.isEmpty()) {
            return new TableReader(opening, options);
        }
        int column = dates.get();
        DateOrder.Evidence evidence = new DateOrder.Evidence();
        opening.samples(column).forEach(evidence::see);
        boolean readOn = evidence.settled().isEmpty() && bytes.repeatable();
        for (Table table = opening.table(); readOn && evidence.settled().isEmpty() && table.advance(); ) {
            evidence.see(column < table.row().size() ? table.row().text(column) : "");
        }
        DateOrder order = evidence.settled()
                .orElseThrow(() -> new InputException("Dates such as "
                        + Cells.quote(opening.samples(column).findFirst().orElseThrow())
                        + " could have the day or the month first. Say which with "
                        + evidence.possible().stream()
                                .map(each -> "--date-order " + each.word())
                                .collect(Collectors.joining(" or "))
                        + "."));
        ReadOptions ordered = options.with(
                options.timing().with(options.timing().unit(), Optional.of(order)),
                options.labelUnit(),
                options.dimension());
        return new TableReader(readOn ? opening(unpacked(bytes.open())) : opening, ordered);
    }

    private static Opening opening(BufferedInputStream stream) throws IOException {
        String start = PRELUDE.matcher(start(stream).replace("\0", "")).replaceFirst("");
        if (start.startsWith("PK\3\4")) {
            throw new InputException(
                    "It is a zip archive, such as a workbook or an .npz, and not a text table. Export it as CSV, or save one array with numpy.save.");
        }
        if (JSON.matcher(start).lookingAt()) {
            return JsonTable.open(stream, start);
        }
        return start.startsWith("ITEM:") ? DumpTable.open(stream) : DelimitedTable.open(stream);
    }

    private static BufferedInputStream unpacked(InputStream raw) throws IOException {
        BufferedInputStream stream = new BufferedInputStream(raw, LOOK);
        return start(stream).startsWith("\u001f\u008b") ? new BufferedInputStream(new Gunzip(stream), LOOK) : stream;
    }

    /** The first bytes, each as one character. They stay to be read. */
    private static String start(BufferedInputStream stream) throws IOException {
        stream.mark(LOOK);
        String start = new String(stream.readNBytes(LOOK), StandardCharsets.ISO_8859_1);
        stream.reset();
        return start;
    }
}
