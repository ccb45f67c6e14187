package graphon.protocol.spool;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Temporary files that only this user can read, and that vanish when closed or when the process ends. */
public final class Scratch {
    private static final int LARGEST_WRITE = 1 << 16;

    private Scratch() {}

    public static FileChannel file() throws IOException {
        return FileChannel.open(
                Files.createTempFile("graphon", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Work that keeps a file if it succeeds. */
    public interface Use<T> {
        T of(FileChannel file) throws IOException;
    }

    public static <T> T keptUnlessFailing(Use<T> use) throws IOException {
        FileChannel file = file();
        try {
            return use.of(file);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    public static void append(FileChannel file, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            // The channel keeps a copy outside the heap as large as the largest write.
            ByteBuffer piece = bytes.slice(bytes.position(), Math.min(bytes.remaining(), LARGEST_WRITE));
            bytes.position(bytes.position() + file.write(piece));
        }
    }
}
