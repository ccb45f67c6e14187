package graphon.protocol.table;

import graphon.numerics.Numbers;
import graphon.protocol.text.Cells;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/**
 * JSON records as rows: one on each line, or all in an array. A broken line spoils only itself.
 */
public final class JsonTable implements Table {
    private static final Pattern WRAPPED = Pattern.compile("\\{\\s*\"\\w+\"\\s*:\\s*\\[\\s*\\{");
    private static final Pattern ONE_TO_A_LINE = Pattern.compile("^\\{.*\\}[ \\t]*$", Pattern.MULTILINE);

    private final List<String> header = new ArrayList<>();
    private final Map<String, Integer> columns = new HashMap<>();
    private final Row row = new Row();
    private final Row values = new Row();
    private final IntArrayList valueOfColumn = new IntArrayList();
    private final @Nullable Splitter lines;
    private final @Nullable JsonParser document;
    private boolean wrapped;
    /** That of the last line that was parsed, if it was sound and a form was wanted. */
    private @Nullable RecordForm form;
    /** How many lines running have been parsed. */
    private int parsed;

    private JsonTable(@Nullable Splitter lines, @Nullable JsonParser document) {
        this.lines = lines;
        this.document = document;
    }

    /** {@code start} is the beginning of the text, from its first bracket. */
    public static Opening open(InputStream bytes, String start) throws IOException {
        boolean wrapped = WRAPPED.matcher(start).lookingAt();
        if (!wrapped && start.startsWith("{") && ONE_TO_A_LINE.matcher(start).find()) {
            return Opening.of(new JsonTable(Splitter.ofLines(bytes), null), "JSON Lines");
        }
        try {
            JsonTable table = new JsonTable(null, JsonRecords.FACTORY.createParser(ObjectReadContext.empty(), bytes));
            table.wrapped = wrapped;
            return Opening.of(table, "JSON");
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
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
    public boolean isSparse() {
        return true;
    }

    @Override
    public boolean advance() {
        try {
            return lines != null ? nextLine(lines) : nextRecord(Objects.requireNonNull(document));
        } catch (StreamConstraintsException e) {
            throw row.fault("it is past the limit of " + Numbers.count(Row.LONGEST) + " characters in a value, or "
                    + JsonRecords.DEEPEST + " levels of nesting.");
        } catch (StreamReadException e) {
            row.begin(e.getLocation() == null ? row.line() : e.getLocation().getLineNr());
            throw row.fault(JsonRecords.broken(e));
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        }
    }

    private boolean nextLine(Splitter text) {
        do {
            if (!text.advance()) {
                return false;
            }
        } while (text.isComment() || text.row.startsWith("//") || text.row.startsWith("```"));
        row.begin(text.row.line());
        values.begin(text.row.line());
        char[] line = text.row.characters(0);
        if (form != null && form.read(line, values)) {
            parsed = 0;
            arrange();
        } else {
            form = null;
            parseAndLearn(line);
        }
        return true;
    }

    private void parseAndLearn(char[] line) {
        // Ever more rarely, for as long as no form fits.
        if (Integer.bitCount(++parsed) > 1) {
            parse(line, this::put);
            return;
        }
        RecordForm own = new RecordForm(line);
        parse(line, (path, json) -> {
            put(path, json);
            own.see(json);
        });
        form = row.flaw() == null ? own : null;
    }

    private void parse(char[] line, JsonRecords.Visitor visitor) {
        int known = header.size();
        try (JsonParser json = JsonRecords.FACTORY.createParser(ObjectReadContext.empty(), line)) {
            json.nextToken();
            read(json, row.line(), visitor);
            if (json.nextToken() != null) {
                row.spoil("it holds more than one record. Put each on a line of its own.");
            }
        } catch (JacksonException e) {
            columns.values().removeIf(column -> column >= known);
            header.subList(known, header.size()).clear();
            row.spoil(JsonRecords.broken(e));
        }
    }

    private boolean nextRecord(JsonParser json) {
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
            int depth = json.streamReadContext().getNestingDepth();
            boolean inArray = token.isStructStart()
                    ? json.streamReadContext().getParent().inArray()
                    : json.streamReadContext().inArray();
            if (token.isStructEnd()
                    || token == JsonToken.PROPERTY_NAME
                    || (token.isScalarValue() && !inArray && depth > 0)) {
                continue;
            }
            if (inArray || (!wrapped && token != JsonToken.START_ARRAY)) {
                read(json, json.currentLocation().getLineNr(), this::put);
                return true;
            }
        }
        return false;
    }

    /** Reads the record that starts at the present token. */
    private void read(JsonParser json, long line, JsonRecords.Visitor visitor) {
        row.begin(line);
        values.begin(line);
        if (json.currentToken() != JsonToken.START_OBJECT) {
            json.skipChildren();
            row.spoil(JsonRecords.NO_OBJECT);
            return;
        }
        valueOfColumn.clear();
        valueOfColumn.size(header.size());
        JsonRecords.flatten(json, "", visitor);
        arrange();
    }

    private void arrange() {
        for (int column = 0; column < header.size(); column++) {
            if (valueOfColumn.getInt(column) == 0) {
                row.add("");
            } else {
                row.add(values, valueOfColumn.getInt(column) - 1);
            }
        }
    }

    private void put(String path, JsonParser json) {
        values.add(json.getStringCharacters(), json.getStringOffset(), json.getStringOffset() + json.getStringLength());
        int column = columns.computeIfAbsent(path, this::newColumn);
        if (valueOfColumn.set(column, values.size()) != 0) {
            row.spoil("it gives " + Cells.quote(path) + " twice.");
        }
    }

    private int newColumn(String path) {
        if (header.size() == Row.MOST_CELLS) {
            throw new Row.TooLarge(row.line());
        }
        header.add(path);
        valueOfColumn.add(0);
        return header.size() - 1;
    }
}
