package graphon.protocol.output;

import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/**
 * A JSON object in the making. A number that is not finite is written as {@code null}. Jackson's own tree and mapper
 * take longer to load than a small file takes to estimate.
 */
public final class Tree {
    private static final int DEEPEST = 16;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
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
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new InputException("A JSON object is needed, such as {\"topology\": \"ring\"}.");
            }
            return object(json);
        } catch (JacksonException e) {
            throw new InputException(
                    "This is not JSON, or is nested more than " + DEEPEST + " deep: " + Cells.quote(text) + ".", e);
        }
    }

    private static Map<String, Object> object(JsonParser json) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                fields.put(name, value(json));
            }
        }
        return fields;
    }

    private static Object value(JsonParser json) {
        return switch (json.currentToken()) {
            case START_OBJECT -> object(json);
            case START_ARRAY -> items(json);
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> json.getNumberValue();
            default -> json.getString();
        };
    }

    private static List<Object> items(JsonParser json) {
        List<Object> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(json));
        }
        return items;
    }

    /** Indented, with a line end. */
    public String pretty() {
        return text(new ObjectWriteContext.Base() {
                    @Override
                    public PrettyPrinter getPrettyPrinter() {
                        return new DefaultPrettyPrinter();
                    }
                })
                + "\n";
    }

    public String compact() {
        return text(ObjectWriteContext.empty());
    }

    private String text(ObjectWriteContext layout) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(layout, text)) {
            write(json, this);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object value) {
        switch (value) {
            case Tree tree -> write(json, tree.fields);
            case Map<?, ?> fields -> {
                json.writeStartObject();
                fields.forEach((name, field) -> write(json.writeName(name.toString()), field));
                json.writeEndObject();
            }
            case double[] numbers -> write(json, Arrays.stream(numbers).boxed().toList());
            case Object[] items -> write(json, List.of(items));
            case List<?> items -> {
                json.writeStartArray();
                items.forEach(item -> write(json, item));
                json.writeEndArray();
            }
            case String text -> json.writeString(text);
            case Boolean truth -> json.writeBoolean(truth);
            case Double number when Double.isFinite(number) -> json.writeNumber(number);
            case Double _ -> json.writeNull();
            case Number number -> json.writeNumber(number.toString());
            case null -> json.writeNull();
            default -> throw new IllegalArgumentException("JSON has no form for " + value.getClass());
        }
    }
}
