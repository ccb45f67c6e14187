package graphon.protocol.formats;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import graphon.numerics.Interval;
import graphon.protocol.read.Bytes;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.saved.Codec;
import graphon.protocol.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;

/** Jackson wraps a stream's failure in its own, which must not pass for bad input or a fault of ours. */
class BrokenStreamTest {
    private final Throwable failure = new IOException("The disk failed.");

    @Test
    void aJsonDocumentPassesTheFailureOn() throws IOException {
        String records = IntStream.range(0, 100_000)
                .mapToObj(k -> "{\"t\": " + k / 10 + ", \"id\": " + k % 10 + ", \"x\": 0." + k + "},")
                .collect(Collectors.joining("\n", "[", ""));
        InputStream bytes = new SequenceInputStream(
                new ByteArrayInputStream(records.getBytes(StandardCharsets.UTF_8)), new BrokenInputStream(failure) {
                    @Override
                    public void close() {}
                });

        try (ReadingSource source =
                Formats.open(Bytes.once(bytes), Settings.defaults().reading())) {
            assertThatThrownBy(() -> source.forEachRemaining(_ -> {}))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasCause(failure);
        }
    }

    @Test
    void storedRecordsPassTheFailureOn() {
        assertThatThrownBy(() -> Codec.write(new Interval(0, 1), new BrokenOutputStream(failure)))
                .isSameAs(failure);
        assertThatThrownBy(() -> Codec.read(new BrokenInputStream(failure), Interval.class))
                .isSameAs(failure);
    }
}
