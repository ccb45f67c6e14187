package graphon.protocol.saved;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Arrays of numbers as little-endian bytes. */
final class Packed {
    private Packed() {}

    static byte[] bytes(Object array) {
        int length = java.lang.reflect.Array.getLength(array);
        if (array instanceof byte[] bytes) {
            return bytes;
        }
        ByteBuffer bytes = ByteBuffer.allocate(length * width(array.getClass().componentType()))
                .order(ByteOrder.LITTLE_ENDIAN);
        switch (array) {
            case double[] values -> bytes.asDoubleBuffer().put(values);
            case float[] values -> bytes.asFloatBuffer().put(values);
            case long[] values -> bytes.asLongBuffer().put(values);
            default -> bytes.asIntBuffer().put((int[]) array);
        }
        return bytes.array();
    }

    static Object array(byte[] packed, Class<?> of) {
        if (of == byte.class) {
            return packed;
        }
        ByteBuffer bytes = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        Object array = java.lang.reflect.Array.newInstance(of, packed.length / width(of));
        switch (array) {
            case double[] values -> bytes.asDoubleBuffer().get(values);
            case float[] values -> bytes.asFloatBuffer().get(values);
            case long[] values -> bytes.asLongBuffer().get(values);
            default -> bytes.asIntBuffer().get((int[]) array);
        }
        return array;
    }

    private static int width(Class<?> of) {
        return of == double.class || of == long.class ? Long.BYTES : Integer.BYTES;
    }
}
