package graphon.protocol.saved;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads values in the form that {@link Codec} describes. The types come from our own records, and never from the bytes. */
final class Decoder {
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> record) {
            try {
                return Codec.opened(record.getDeclaredConstructor(Codec.COMPONENTS.get(record).stream()
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new)));
            } catch (NoSuchMethodException e) {
                throw new IllegalArgumentException(record + " is no record", e);
            }
        }
    };

    private final JsonParser in;
    private final List<Object> read = new ArrayList<>();

    Decoder(JsonParser in) {
        this.in = in;
    }

    /** The value that starts at the present token. */
    Object read(Type type) throws IOException, ReflectiveOperationException {
        Class<?> kind = (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
        Type[] of = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
        boolean absent = in.currentToken() == JsonToken.VALUE_NULL;
        if (kind == Optional.class) {
            return absent ? Optional.empty() : Optional.of(read(of[0]));
        } else if (kind == OptionalInt.class) {
            return absent ? OptionalInt.empty() : OptionalInt.of(in.getIntValue());
        } else if (kind.isPrimitive() || Number.class.isAssignableFrom(kind) || kind == String.class || kind.isEnum()) {
            return scalar(kind);
        } else if (kind.isArray() && kind.componentType().isPrimitive()) {
            return Packed.array(in.getBinaryValue(), kind.componentType());
        } else if (kind.isArray()) {
            return items(kind.componentType())
                    .toArray(count -> (Object[]) Array.newInstance(kind.componentType(), count));
        } else if (kind == List.class) {
            return List.copyOf(items(of[0]));
        } else if (kind == Map.class) {
            List<Object> items = items(of);
            Map<Object, Object> map = new LinkedHashMap<>();
            IntStream.range(0, items.size() / 2).forEach(k -> map.put(items.get(2 * k), items.get(2 * k + 1)));
            return map;
        } else if (kind == SimpleMatrix.class) {
            return new SimpleMatrix((double[][]) read(double[][].class));
        }
        return in.currentToken() == JsonToken.VALUE_NUMBER_INT
                ? kind.cast(read.get(in.getIntValue()))
                : object(kind, of);
    }

    private Object scalar(Class<?> kind) {
        if (kind == int.class || kind == Integer.class) {
            return in.getIntValue();
        } else if (kind == long.class || kind == Long.class) {
            return in.getLongValue();
        } else if (kind == double.class) {
            return in.getDoubleValue();
        } else if (kind == boolean.class) {
            return in.getBooleanValue();
        }
        String text = in.getString();
        return kind.isEnum()
                ? Stream.of(kind.getEnumConstants())
                        .filter(constant -> ((Enum<?>) constant).name().equals(text))
                        .findFirst()
                        .orElseThrow()
                : text;
    }

    /** An array's items, of these types in turn. */
    private List<Object> items(Type... types) throws IOException, ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(types[items.size() % types.length]));
        }
        return items;
    }

    private Object object(Class<?> kind, Type[] arguments) throws IOException, ReflectiveOperationException {
        in.nextToken();
        Class<?> form = formOf(kind, in.currentName());
        Object value = record(form, arguments);
        if (!kind.isInstance(value)) {
            value = kind.isRecord()
                    ? Codec.opened(form.getDeclaredMethod("migrated")).invoke(value)
                    : Codec.opened(kind.getDeclaredConstructor(form)).newInstance(value);
        }
        read.add(value);
        return value;
    }

    private static Class<?> formOf(Class<?> kind, String firstField) throws IOException, ReflectiveOperationException {
        if (kind.isSealed()) {
            return Stream.of(kind.getPermittedSubclasses())
                    .filter(form -> beginsWith(form, firstField))
                    .findFirst()
                    .orElseThrow(() -> new IOException("No " + kind.getName() + " begins with " + firstField));
        } else if (!kind.isRecord()) {
            return kind.getDeclaredMethod("save").getReturnType();
        }
        return beginsWith(kind, firstField)
                ? kind
                : (Class<?>) Codec.opened(kind.getDeclaredMethod("earlier")).invoke(null);
    }

    private static boolean beginsWith(Class<?> record, String field) {
        return Codec.COMPONENTS.get(record).get(0).getName().equals(field);
    }

    /** From its first field's name to its end. */
    private Object record(Class<?> form, Type[] arguments) throws IOException, ReflectiveOperationException {
        List<RecordComponent> components = Codec.COMPONENTS.get(form);
        Object[] values = new Object[components.size()];
        for (int k = 0; k < values.length; k++) {
            Type type = components.get(k).getGenericType();
            if (in.currentToken() == JsonToken.END_OBJECT && type == OptionalInt.class) {
                values[k] = OptionalInt.empty();
            } else if (in.currentToken() == JsonToken.PROPERTY_NAME
                    && components.get(k).getName().equals(in.currentName())) {
                in.nextToken();
                values[k] = read(type instanceof TypeVariable<?> ? arguments[0] : type);
                in.nextToken();
            } else {
                throw new IOException(
                        form.getName() + " lacks its field " + components.get(k).getName());
            }
        }
        return CONSTRUCTORS.get(form).newInstance(values);
    }
}
