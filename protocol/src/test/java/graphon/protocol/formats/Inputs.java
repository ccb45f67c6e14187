package graphon.protocol.formats;

import com.typesafe.config.ConfigFactory;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.Account;
import graphon.protocol.read.Bytes;
import graphon.protocol.read.Damage;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads an input to its end, for the tests. */
record Inputs(List<Readings> batches, Account account, Damage damage) {
    static Inputs read(String text, String settings) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8), settings);
    }

    static Inputs read(byte[] bytes, String settings) throws IOException {
        return read(() -> new ByteArrayInputStream(bytes), options(settings));
    }

    static ReadOptions options(String settings) {
        return Settings.of(ConfigFactory.parseString("batch-size = 3\n" + settings))
                .reading();
    }

    static Inputs read(Bytes bytes, ReadOptions options) throws IOException {
        try (ReadingSource source = Formats.open(bytes, options)) {
            List<Readings> batches = new ArrayList<>();
            source.forEachRemaining(batches::add);
            return new Inputs(batches, source.account(), source.damage());
        }
    }

    /** Each reading as its time, label and state. */
    List<String> readings() {
        return batches.stream()
                .flatMap(batch -> IntStream.range(0, batch.size())
                        .mapToObj(row -> batch.time()[row] + " " + batch.label()[row]
                                + Arrays.stream(batch.state(), row * batch.dimension(), (row + 1) * batch.dimension())
                                        .mapToObj(x -> " " + x)
                                        .collect(Collectors.joining())))
                .toList();
    }

    double[] times() {
        return batches.stream()
                .flatMapToDouble(batch -> Arrays.stream(batch.time(), 0, batch.size()))
                .toArray();
    }

    double[] labels() {
        return batches.stream()
                .flatMapToDouble(batch -> Arrays.stream(batch.label(), 0, batch.size()))
                .toArray();
    }

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new java.util.zip.GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
