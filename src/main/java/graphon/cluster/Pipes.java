package graphon.cluster;

import akka.NotUsed;
import akka.actor.typed.ActorSystem;
import akka.stream.Materializer;
import akka.stream.StreamRefResolver;
import akka.stream.javadsl.Framing;
import akka.stream.javadsl.Source;
import akka.stream.javadsl.StreamRefs;
import akka.util.ByteString;
import graphon.protocol.saved.Codec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Streams of bytes between nodes, named by text. They keep order and backpressure, and fail if either end is lost. */
final class Pipes {
    /** Akka drops a message of more than 256 KiB, and the stream then stalls. */
    private static final int LARGEST_CHUNK = 240 << 10;

    private static final int LARGEST_RECORD = Integer.MAX_VALUE - 16;

    private final StreamRefResolver references;
    private final Materializer materializer;

    /** Its streams end with the materializer. */
    Pipes(ActorSystem<?> system, Materializer materializer) {
        references = StreamRefResolver.get(system);
        this.materializer = materializer;
    }

    String offer(Source<ByteString, ?> bytes) {
        return references.toSerializationFormat(bytes.mapConcat(
                        chunk -> IntStream.iterate(0, at -> at < chunk.size(), at -> at + LARGEST_CHUNK)
                                .mapToObj(at -> chunk.slice(at, at + LARGEST_CHUNK))
                                .toList())
                .runWith(StreamRefs.sourceRef(), materializer));
    }

    Source<ByteString, NotUsed> take(String reference) {
        return references.<ByteString>resolveSourceRef(reference).getSource();
    }

    /** Each record goes after its length. */
    String offerRecords(Source<? extends Record, ?> records) {
        return offer(records.map(record -> {
            byte[] bytes = Codec.bytes(record);
            return ByteString.fromArrayUnsafe(ByteBuffer.allocate(Integer.BYTES)
                            .putInt(bytes.length)
                            .array())
                    .concat(ByteString.fromArrayUnsafe(bytes));
        }));
    }

    Source<byte[], NotUsed> takeRecords(String reference) {
        return take(reference)
                .via(Framing.lengthField(Integer.BYTES, 0, LARGEST_RECORD, ByteOrder.BIG_ENDIAN))
                .map(frame -> frame.drop(Integer.BYTES).toArray());
    }
}
