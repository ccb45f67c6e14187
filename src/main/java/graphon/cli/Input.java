package graphon.cli;

import graphon.numerics.InputException;
import graphon.protocol.read.Bytes;
import graphon.protocol.spool.Rereadable;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's bytes, from a file or a pipe, which can be opened again from the start. */
final class Input implements Bytes, Closeable {
    private final String name;
    private final @Nullable Path file;
    private final @Nullable Rereadable pipe;
    private final List<Closeable> opened = new ArrayList<>();
    private @Nullable FileChannel channel;

    private Input(String name, @Nullable Path file, @Nullable InputStream stream) {
        this.name = name;
        this.file = file;
        pipe = stream == null ? null : new Rereadable(stream);
        Optional.ofNullable(pipe).ifPresent(opened::add);
    }

    /** Adds to a list, so that its owner can close what was opened before a failure. */
    static void addAll(List<String> names, InputStream standardInput, List<Input> inputs) throws IOException {
        Set<Object> seen = new HashSet<>();
        for (String name : names) {
            Input input = of(name, standardInput);
            inputs.add(input);
            if (!seen.add(input.file == null ? name : input.file.toRealPath())) {
                throw new InputException(input.name + " is given twice, and would count as two runs.");
            }
        }
    }

    private static Input of(String name, InputStream standardInput) throws IOException {
        if (name.equals("-")) {
            return new Input("standard input", null, standardInput);
        }
        Path path = Path.of(name);
        if (!Files.exists(path)) {
            throw new InputException("There is no such file: " + name);
        }
        if (Files.isDirectory(path)) {
            throw new InputException(name + " is a folder. Name the files in it.");
        }
        if (!Files.isReadable(path)) {
            throw new InputException("There is no permission to read " + name + ".");
        }
        if (Files.isRegularFile(path)) {
            return new Input(name, path, null);
        }
        InputStream stream = new java.io.FileInputStream(path.toFile());
        Input input = new Input(name, null, stream);
        input.opened.add(stream);
        return input;
    }

    String name() {
        return name;
    }

    /** Lets go of a file until it is opened again: there may be thousands. */
    void rest() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }

    @Override
    public InputStream open() throws IOException {
        if (pipe != null) {
            return pipe.open();
        }
        rest();
        channel = FileChannel.open(Objects.requireNonNull(file));
        return Channels.newInputStream(channel);
    }

    /** How much of the latest opening has been read; not a number for a pipe. */
    double shareRead() {
        try {
            return channel == null ? Double.NaN : (double) channel.position() / channel.size();
        } catch (IOException closedAtItsEnd) {
            return 1;
        }
    }

    @Override
    public void close() throws IOException {
        rest();
        for (Closeable resource : opened) {
            resource.close();
        }
    }
}
