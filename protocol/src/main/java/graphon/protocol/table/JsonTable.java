package graphon.protocol.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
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

/**
 * JSON records as rows: one on each line, or all in an array. A nested value's column is its path, as in
 * {@code reading.x} or {@code x[0]}. A broken line spoils only itself.
 */
public final class JsonTable implements Table {
    private static final int DEEPEST = 32;
    private static final int LONGEST_PATH = 200;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(Row.LONGEST)
                    .build())
            .build();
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
        JsonTable table = new JsonTable(null, FACTORY.createParser(bytes));
        table.wrapped = wrapped;
        return Opening.of(table, "JSON");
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
                    + DEEPEST + " levels of nesting.");
        } catch (JsonProcessingException e) {
            row.begin(e.getLocation() == null ? row.line() : e.getLocation().getLineNr());
            throw row.fault(broken(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean nextLine(Splitter text) throws IOException {
        do {
            if (!text.advance()) {
                return false;
            }
        } while (text.isComment());
        int known = header.size();
        try (JsonParser json = FACTORY.createParser(text.row.characters(0))) {
            json.nextToken();
            read(json, text.row.line());
            if (json.nextToken() != null) {
                row.spoil("it holds more than one record. Put each on a line of its own.");
            }
        } catch (JsonProcessingException e) {
            columns.values().removeIf(column -> column >= known);
            header.subList(known, header.size()).clear();
            row.spoil(broken(e));
        }
        return true;
    }

    private static String broken(JsonProcessingException e) {
        return "it is not JSON: "
                + Cells.quote(
                        e.getOriginalMessage().replaceFirst("(?s)[:(].*", "").strip()) + ".";
    }

    private boolean nextRecord(JsonParser json) throws IOException {
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
            int depth = json.getParsingContext().getNestingDepth();
            boolean inArray = token.isStructStart()
                    ? json.getParsingContext().getParent().inArray()
                    : json.getParsingContext().inArray();
            if (token.isStructEnd()
                    || token == JsonToken.FIELD_NAME
                    || (token.isScalarValue() && !inArray && depth > 0)) {
                continue;
            }
            if (inArray || (!wrapped && token != JsonToken.START_ARRAY)) {
                read(json, json.currentLocation().getLineNr());
                return true;
            }
        }
        return false;
    }

    /** Reads the record that starts at the present token. */
    private void read(JsonParser json, long line) throws IOException {
        row.begin(line);
        values.begin(line);
        if (json.currentToken() != JsonToken.START_OBJECT) {
            json.skipChildren();
            row.spoil("a record is an object, such as {\"t\": 0.1, \"id\": 3, \"x\": 0.25}.");
            return;
        }
        valueOfColumn.clear();
        valueOfColumn.size(header.size());
        collect(json, "");
        for (int column = 0; column < header.size(); column++) {
            if (valueOfColumn.getInt(column) == 0) {
                row.add("");
            } else {
                row.add(values, valueOfColumn.getInt(column) - 1);
            }
        }
    }

    private void collect(JsonParser json, String path) throws IOException {
        if (path.length() > LONGEST_PATH) {
            throw row.fault("a field's path is past the limit of " + LONGEST_PATH + " characters.");
        }
        if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                collect(json, path.isEmpty() ? name : path + "." + name);
            }
        } else if (json.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                collect(json, path + "[" + index + "]");
            }
        } else {
            values.add(json.getTextCharacters(), json.getTextOffset(), json.getTextOffset() + json.getTextLength());
            int column = columns.computeIfAbsent(path, this::newColumn);
            if (valueOfColumn.set(column, values.size()) != 0) {
                row.spoil("it gives " + Cells.quote(path) + " twice.");
            }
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
