package graphon.protocol.table;

import graphon.protocol.text.Cells;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Turns a JSON record into columns. A nested value's column is its path, as in {@code reading.x} or {@code x[0]}. */
final class JsonRecords {
    static final int DEEPEST = 32;
    static final String NO_OBJECT = "a record is an object, such as {\"t\": 0.1, \"id\": 3, \"x\": 0.25}.";
    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(Row.LONGEST)
                    .build())
            .build();

    private static final int LONGEST_PATH = 200;

    private JsonRecords() {}

    /** Is shown each plain value, as the parser's present token. */
    interface Visitor {
        void visit(String path, JsonParser json);
    }

    static void flatten(JsonParser json, String path, Visitor visitor) {
        if (path.length() > LONGEST_PATH) {
            throw new StreamReadException(json, "a path is past the limit of " + LONGEST_PATH);
        }
        if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                json.nextToken();
                flatten(json, path.isEmpty() ? name : path + "." + name, visitor);
            }
        } else if (json.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                flatten(json, path + "[" + index + "]", visitor);
            }
        } else {
            visitor.visit(path, json);
        }
    }

    static String broken(JacksonException e) {
        return "it is not JSON: "
                + Cells.quote(
                        e.getOriginalMessage().replaceFirst("(?s)[:(].*", "").strip()) + ".";
    }
}
