package graphon.protocol.messages;

/** A monitor had too many requests waiting, and took nothing from this one. It can be sent again. */
public final class OverloadedException extends RuntimeException {
    public OverloadedException(int limit) {
        super("More than " + limit + " requests are waiting. Wait for replies before sending more.");
    }
}
