package graphon.protocol.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object in the making. A number that is not finite is written as {@code null}. Jackson's own tree and mapper
 * take longer to load than a small file takes to estimate.
 */
public final class Tree {
    private static final int DEEPEST = 16;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(com.fasterxml.jackson.core.StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .build())
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private final Map<String, Object> fields = new LinkedHashMap<>();

    /** The value is a tree, map, list, array, string, number or boolean. */
    public Tree with(String name, Object value) {
        fields.put(name, value);
        return this;
    }

    public Tree withAny(String name, Optional<?> value) {
        value.ifPresent(present -> fields.put(name, present));
        return this;
    }

    public Tree without(String name) {
        fields.remove(name);
        return this;
    }

    /** A JSON object as maps, lists, strings, numbers and booleans. A key whose value is null is left out. */
    public static Map<String, Object> parse(String text) {
        try (JsonParser json = FACTORY.createParser(text)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new InputException("A JSON object is needed, such as {\"topology\": \"ring\"}.");
            }
            return object(json);
        } catch (com.fasterxml.jackson.core.JsonProcessingException e) {
            throw new InputException(
                    "This is not JSON, or is nested more than " + DEEPEST + " deep: " + Cells.quote(text) + ".", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Object> object(JsonParser json) throws IOException {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                fields.put(name, value(json));
            }
        }
        return fields;
    }

    private static Object value(JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            return object(json);
        }
        if (json.currentToken() == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(json));
            }
            return items;
        }
        return json.currentToken().isBoolean()
                ? json.getBooleanValue()
                : json.currentToken().isNumeric() ? json.getNumberValue() : json.getText();
    }

    /** Indented, with a line end. */
    public String pretty() {
        return text(true) + "\n";
    }

    public String compact() {
        return text(false);
    }

    private String text(boolean pretty) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json =
                FACTORY.createGenerator(text).setPrettyPrinter(pretty ? new DefaultPrettyPrinter() : null)) {
            write(json, this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Tree tree) {
            write(json, tree.fields);
        } else if (value instanceof Map<?, ?> fields) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                json.writeFieldName(field.getKey().toString());
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof double[] numbers) {
            write(json, Arrays.stream(numbers).boxed().toList());
        } else if (value instanceof Object[] items) {
            write(json, List.of(items));
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value instanceof Double number && !Double.isFinite(number) ? null : value);
        }
    }
}
