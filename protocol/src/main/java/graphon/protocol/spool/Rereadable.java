package graphon.protocol.spool;

import graphon.numerics.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** A pipe that can be read again from its start, from a copy on disk, for as long as it is within a limit. */
public final class Rereadable implements Closeable {
    private static final long LIMIT = 2L << 30;

    private final InputStream pipe;
    private @Nullable FileChannel copy;
    private long consumed;
    private String lost = "";

    public Rereadable(InputStream pipe) {
        this.pipe = pipe;
    }

    /** The bytes from the start. The stream opened before must not be used again. */
    public InputStream open() {
        if (!lost.isEmpty()) {
            throw new InputException(
                    "Its rows are out of order, or new labels turn up late, and a pipe cannot be read twice " + lost
                            + ". Save it as a file, or give --lateness and --label-range.");
        }
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = copy != null && position < consumed
                        ? copy.read(ByteBuffer.wrap(buffer, offset, length), position)
                        : readAndKeep(buffer, offset, length);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    private int readAndKeep(byte[] buffer, int offset, int length) throws IOException {
        int count = pipe.read(buffer, offset, length);
        consumed += Math.max(0, count);
        if (count > 0 && lost.isEmpty()) {
            try {
                copy = copy == null ? Scratch.file() : copy;
                Scratch.append(copy, ByteBuffer.wrap(buffer, offset, count));
                lost = consumed > LIMIT ? "beyond its first 2 GiB" : "";
            } catch (IOException e) {
                // Most pipes are read only once, so this is a fault only if the copy is wanted.
                lost = "without room for a temporary file (" + e.getMessage() + ")";
            }
            if (!lost.isEmpty()) {
                close();
            }
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            copy.close();
            copy = null;
        }
    }
}
