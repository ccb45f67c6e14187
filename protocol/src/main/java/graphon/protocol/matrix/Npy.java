package graphon.protocol.matrix;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.Damage;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.spool.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A NumPy {@code .npy} array of time × particle [× dimension], in either order in memory. */
public final class Npy {
    public static final String MAGIC = "\u0093NUMPY";

    private static final int LONGEST_HEADER = 1 << 16;
    private static final Pattern TYPE = Pattern.compile("'descr': *'([<>|=])(\\w+)'");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\(((?:\\d{1,12}L?,? *){0,32})\\)");
    private static final Map<String, Array.Decoder> DECODERS = Map.of(
            "f8", ByteBuffer::getDouble,
            "f4", ByteBuffer::getFloat,
            "i8", (bytes, at) -> (double) bytes.getLong(at),
            "i4", ByteBuffer::getInt,
            "i2", ByteBuffer::getShort,
            "u4", (bytes, at) -> (double) Integer.toUnsignedLong(bytes.getInt(at)),
            "u2", (bytes, at) -> Short.toUnsignedInt(bytes.getShort(at)));

    private Npy() {}

    public static ReadingSource open(InputStream bytes, ReadOptions options) throws IOException {
        String header = header(bytes);
        Array.Entry entry = entry(header);
        long[] shape = shape(header);
        int axes = shape.length == 3 ? (int) shape[2] : 1;
        double size = (double) shape[0] * shape[1] * axes * entry.bytes();
        return Scratch.keptUnlessFailing(file -> {
            long copied = org.apache.commons.io.IOUtils.copyLarge(
                    bytes, Channels.newOutputStream(file), 0, (long) size, new byte[1 << 16]);
            if (copied < size || bytes.read() >= 0) {
                throw new InputException(
                        copied < size
                                ? "It is cut short: its header promises " + Numbers.count((long) size) + " bytes, and "
                                        + Numbers.count(copied) + " follow."
                                : "More follows its array. Save one array to a file.");
            }
            Array array = header.matches("(?s).*'fortran_order': *True.*")
                    ? new Array(file, entry, shape[0], shape[1], axes, 1, shape[0], shape[0] * shape[1])
                    : new Array(file, entry, shape[0], shape[1], axes, shape[1] * axes, axes, 1);
            return new MatrixReader(
                    array,
                    MatrixReader.Way.TIME_FIRST,
                    "NumPy's .npy",
                    false,
                    options,
                    new Damage(options.tolerance()));
        });
    }

    private static String header(InputStream bytes) throws IOException {
        byte[] start = bytes.readNBytes(MAGIC.length() + 2);
        byte[] length = Arrays.copyOf(bytes.readNBytes(start[start.length - 2] == 1 ? 2 : 4), Integer.BYTES);
        int count = ByteBuffer.wrap(length).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (count < 0 || count > LONGEST_HEADER) {
            throw new InputException(
                    "Its NumPy header is past the limit of " + Numbers.count(LONGEST_HEADER) + " bytes.");
        }
        return new String(bytes.readNBytes(count), StandardCharsets.ISO_8859_1);
    }

    private static Array.Entry entry(String header) {
        Matcher type = TYPE.matcher(header);
        Array.Decoder decoder = type.find() ? DECODERS.get(type.group(2)) : null;
        if (decoder == null) {
            throw new InputException(
                    "Its entries are not plain numbers. Save it with numpy.save(file, array.astype(float)).");
        }
        return new Array.Entry(
                type.group(2).charAt(1) - '0',
                type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                decoder);
    }

    private static long[] shape(String header) {
        Matcher found = SHAPE.matcher(header);
        long[] shape = Pattern.compile("\\d+")
                .matcher(found.find() ? found.group(1) : "")
                .results()
                .mapToLong(size -> Long.parseLong(size.group()))
                .toArray();
        if (shape.length < 2
                || shape.length > 3
                || shape[0] < 1
                || shape[1] < 2
                || (shape.length == 3 && (shape[2] < 1 || shape[2] > Readings.MAX_DIMENSION))) {
            throw new InputException("Its shape is " + Arrays.toString(shape)
                    + ", but must be time × particle, or time × particle × dimension, with two particles or more and at most "
                    + Readings.MAX_DIMENSION + " dimensions.");
        }
        return shape;
    }
}
