package graphon.cluster;

import akka.serialization.SerializerWithStringManifest;
import graphon.protocol.saved.Codec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;

/**
 * What nodes send to a system's owner or its shares, and its bytes. Actors and streams are named by Akka's references, as
 * text.
 */
public final class Wire extends SerializerWithStringManifest {
    /** "GRPH". */
    private static final int IDENTIFIER = 0x47525048;

    public interface Message {}

    /** An HTTP request. The owner at once tells {@code replyTo} the stream of its {@link Head} and then its body. */
    record Forward(
            String method,
            String uri,
            String contentType,
            Optional<Long> length,
            Optional<String> lastEvent,
            Optional<String> body,
            String replyTo)
            implements Message, Owner.Command {}

    /** Keeps the system open. The owner tells {@code replyTo} its state as JSON, or nothing for no system. */
    record Look(String replyTo) implements Message, Owner.Command {}

    /** Starts a share on a stream of requests. It tells {@code replyTo} its node, a space, and the stream of its replies. */
    record Open(String requests, String replyTo) implements Message, ShareActor.Command {}

    record Head(int status, Map<String, String> headers, String contentType, Optional<Long> length) {}

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object message) {
        return message.getClass().getSimpleName();
    }

    @Override
    public byte[] toBinary(Object message) {
        return Codec.bytes((Record) message);
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) throws java.io.NotSerializableException {
        return switch (manifest) {
            case "Forward" -> read(bytes, Forward.class);
            case "Look" -> read(bytes, Look.class);
            case "Open" -> read(bytes, Open.class);
            default -> throw new java.io.NotSerializableException(manifest);
        };
    }

    static <T extends Record> T read(byte[] bytes, Class<T> type) {
        try {
            return Codec.read(new ByteArrayInputStream(bytes), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
