package graphon.protocol.matrix;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Numbers by row, column and axis, kept in a temporary file in any order, and read back a few rows at a time.
 *
 * @param rowStride the distance, in entries, between two rows; likewise the others
 */
record Array(
        FileChannel file,
        Entry entry,
        long rows,
        long columns,
        int axes,
        long rowStride,
        long columnStride,
        long axisStride) {
    /** How one number is stored. */
    record Entry(int bytes, java.nio.ByteOrder order, Decoder decoder) {
        static final Entry DOUBLE = new Entry(Double.BYTES, java.nio.ByteOrder.BIG_ENDIAN, ByteBuffer::getDouble);
    }

    interface Decoder {
        double at(ByteBuffer bytes, int position);
    }

    Array transposed() {
        return new Array(file, entry, columns, rows, axes, columnStride, rowStride, axisStride);
    }

    /** One entry, along the first axis. */
    double get(long row, long column) {
        ByteBuffer one = ByteBuffer.allocate(entry.bytes).order(entry.order);
        fill(one, row * rowStride + column * columnStride);
        return entry.decoder.at(one, 0);
    }

    /** Some rows, by row, column and axis. They lie in one piece for each entry of the dimensions that vary slower. */
    double[] read(long first, int count) {
        long period = rows * rowStride;
        int pieces = (int) (rows * columns * axes / period);
        int length = (int) (count * rowStride);
        ByteBuffer bytes = ByteBuffer.allocate(pieces * length * entry.bytes).order(entry.order);
        for (int piece = 0; piece < pieces; piece++) {
            fill(bytes.limit((piece + 1) * length * entry.bytes), piece * period + first * rowStride);
        }
        int width = (int) (columns * axes);
        double[] values = new double[count * width];
        for (int cell = 0; cell < width; cell++) {
            long place = cell / axes * columnStride + cell % axes * axisStride;
            int start = (int) (place / period * length + place % period);
            for (int row = 0; row < count; row++) {
                values[row * width + cell] = entry.decoder.at(bytes, (start + row * (int) rowStride) * entry.bytes);
            }
        }
        return values;
    }

    private void fill(ByteBuffer bytes, long index) {
        try {
            for (long position = index * entry.bytes; bytes.hasRemaining(); ) {
                int count = file.read(bytes, position);
                if (count < 0) {
                    throw new java.io.EOFException("A temporary file was cut short.");
                }
                position += count;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
