package graphon.protocol.saved;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.jspecify.annotations.Nullable;

/** Writes values in the form that {@link Codec} describes. */
final class Encoder {
    private final JsonGenerator out;
    private final IdentityHashMap<Object, Integer> written = new IdentityHashMap<>();

    Encoder(JsonGenerator out) {
        this.out = out;
    }

    void write(@Nullable Object value) throws IOException, ReflectiveOperationException {
        if (value instanceof Optional<?> optional) {
            write(optional.orElse(null));
        } else if (value instanceof OptionalInt optional) {
            write(optional.isPresent() ? optional.getAsInt() : null);
        } else if (value == null || value instanceof Number || value instanceof Boolean || value instanceof String) {
            out.writeObject(value);
        } else if (value instanceof Enum<?> constant) {
            out.writeString(constant.name());
        } else if (value instanceof Object[] items) {
            write(List.of(items));
        } else if (value.getClass().isArray()) {
            out.writeBinary(Packed.bytes(value));
        } else if (value instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item);
            }
            out.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            write(map.entrySet().stream()
                    .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                    .toList());
        } else if (value instanceof SimpleMatrix matrix) {
            write(matrix.toArray2());
        } else {
            writeObject(value);
        }
    }

    private void writeObject(Object value) throws IOException, ReflectiveOperationException {
        Integer number = written.get(value);
        if (number != null) {
            out.writeNumber(number);
            return;
        }
        Object record = value instanceof Record
                ? value
                : Codec.opened(value.getClass().getDeclaredMethod("save")).invoke(value);
        out.writeStartObject();
        for (RecordComponent component : Codec.COMPONENTS.get(record.getClass())) {
            out.writeFieldName(component.getName());
            write(component.getAccessor().invoke(record));
        }
        out.writeEndObject();
        written.put(value, written.size());
    }
}
