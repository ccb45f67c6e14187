package graphon.protocol.saved;

import graphon.numerics.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.RecordComponent;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.dataformat.cbor.CBORFactory;

/**
 * Records as CBOR, which is how everything is stored.
 *
 * <pre>
 *   a record               a map of its components by name, in order
 *   another class          the record that its save() gives, and that its constructor takes
 *   either, met again      a whole number: how many had ended before it first did
 *   numbers in an array    a byte string, little-endian
 *   a list, a matrix       an array; of rows
 *   a map                  an array of keys and values in turn
 *   an enum, an optional   its name; null or its value
 * </pre>
 *
 * The records of a sealed type are told apart by their first component's name. So is the form that a record had in an
 * earlier version: its earlier() names that class, whose migrated() gives the present form. An OptionalInt that was added
 * at a record's end may be missing.
 */
public final class Codec {
    /** Of everything that is stored. */
    public static final int VERSION = 2;

    static final ClassValue<List<RecordComponent>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> record) {
            List<RecordComponent> components = List.of(record.getRecordComponents());
            components.forEach(component -> opened(component.getAccessor()));
            return components;
        }
    };

    private static final CBORFactory FACTORY = CBORFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build();

    private Codec() {}

    public static void write(Record value, OutputStream bytes) throws IOException {
        try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
            new Encoder(out).write(value);
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot save " + value.getClass(), e);
        }
    }

    public static byte[] bytes(Record value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            write(value, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static <T extends Record> T read(InputStream bytes, Class<T> type) throws IOException {
        try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
            in.nextToken();
            return type.cast(new Decoder(in).read(type));
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new IOException("it holds no " + type.getSimpleName(), e);
        }
    }

    /** Refuses what a later release has written. */
    public static void checkVersion(int version, String what) {
        if (version > VERSION) {
            throw new InputException(what + " has format version " + version
                    + ", from a newer graphon-stream; this one reads up to " + VERSION + ". Upgrade to open it.");
        }
    }

    static <T extends AccessibleObject> T opened(T member) {
        member.setAccessible(true);
        return member;
    }
}
