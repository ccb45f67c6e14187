package graphon.protocol.saved;

import java.lang.reflect.RecordComponent;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes values in the form that {@link Codec} describes. */
final class Encoder {
    private final JsonGenerator out;
    private final IdentityHashMap<Object, Integer> written = new IdentityHashMap<>();

    Encoder(JsonGenerator out) {
        this.out = out;
    }

    void write(@Nullable Object value) throws ReflectiveOperationException {
        switch (value) {
            case null -> out.writeNull();
            case Optional<?> optional -> write(optional.orElse(null));
            case OptionalInt optional -> write(optional.isPresent() ? optional.getAsInt() : null);
            case Integer number -> out.writeNumber(number);
            case Long number -> out.writeNumber(number);
            case Double number -> out.writeNumber(number);
            case Boolean truth -> out.writeBoolean(truth);
            case String text -> out.writeString(text);
            case Enum<?> constant -> out.writeString(constant.name());
            case Object[] items -> write(List.of(items));
            case Object numbers when numbers.getClass().isArray() -> out.writeBinary(Packed.bytes(numbers));
            case List<?> items -> {
                out.writeStartArray();
                for (Object item : items) {
                    write(item);
                }
                out.writeEndArray();
            }
            case Map<?, ?> map ->
                write(map.entrySet().stream()
                        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                        .toList());
            case SimpleMatrix matrix -> write(matrix.toArray2());
            default -> writeObject(value);
        }
    }

    private void writeObject(Object value) throws ReflectiveOperationException {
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
            out.writeName(component.getName());
            write(component.getAccessor().invoke(record));
        }
        out.writeEndObject();
        written.put(value, written.size());
    }
}
