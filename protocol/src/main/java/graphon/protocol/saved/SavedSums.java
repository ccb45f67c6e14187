package graphon.protocol.saved;

import graphon.numerics.InputException;
import graphon.numerics.sums.Checkpoint;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * The file of {@code estimate --save}.
 *
 * <pre>
 *   "graphon-sums" | version, 4 bytes | this record, by {@link Codec} | CRC-32C of all before, 4 bytes
 * </pre>
 */
public record SavedSums(Description description, Checkpoint checkpoint) {
    private static final byte[] MAGIC = "graphon-sums".getBytes(StandardCharsets.US_ASCII);

    /** A crash leaves the old file or the new, and never a part of either. */
    public void write(Path file) throws IOException {
        Path part = file.resolveSibling(
                file.getFileName() + "." + ProcessHandle.current().pid() + ".part");
        try (FileChannel channel = FileChannel.open(part, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            CRC32C sum = new CRC32C();
            DataOutputStream out = new DataOutputStream(
                    new BufferedOutputStream(new CheckedOutputStream(Channels.newOutputStream(channel), sum), 1 << 16));
            out.write(MAGIC);
            out.writeInt(Codec.VERSION);
            Codec.write(this, out);
            out.flush();
            out.writeInt((int) sum.getValue());
            out.flush();
            channel.force(true);
            Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    /** Refuses to replace a file of another kind. */
    public static void checkTarget(Path file) throws IOException {
        if (Files.exists(file)
                ? !isOurs(file)
                : !Files.isWritable(
                        Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file))) {
            throw new InputException("Cannot save to " + file
                    + (Files.exists(file)
                            ? ": it is there, and holds no saved sums."
                            : ": its folder is missing or cannot be written."));
        }
    }

    public static SavedSums read(Path file) throws IOException {
        if (!isOurs(file)) {
            throw new InputException(file + (Files.exists(file) ? " holds no saved sums." : " is not there.")
                    + " estimate --save makes them.");
        }
        try (DataInputStream in = open(file);
                CheckedInputStream whole = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            Codec.checkVersion(in.readInt(), file.toString());
            org.apache.commons.io.IOUtils.skipFully(whole, Files.size(file) - Integer.BYTES);
            if ((int) whole.getChecksum().getValue() != new DataInputStream(whole).readInt()) {
                throw new IOException("its checksum is wrong");
            }
            return Codec.read(in, SavedSums.class);
        } catch (IOException e) {
            throw new InputException(
                    file + " is damaged: " + Objects.requireNonNullElse(e.getMessage(), "it is cut short")
                            + ". Use a copy, or estimate from the readings again.",
                    e);
        }
    }

    private static boolean isOurs(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        }
    }

    private static DataInputStream open(Path file) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16));
        in.skipNBytes(MAGIC.length);
        return in;
    }
}
