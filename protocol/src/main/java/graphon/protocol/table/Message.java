package graphon.protocol.table;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One message from a broker.
 *
 * @param system unless its payload names one
 * @param id of the particle, where the topic gives it
 * @param key stands for the id of a payload that is too short to have one
 * @param stamp in milliseconds since 1970, the time of a payload that has none
 */
public record Message(byte[] payload, String system, Optional<String> id, byte @Nullable [] key, OptionalLong stamp) {}
