package graphon.service;

/** A request that the service will not or cannot meet, through no fault in its content. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Kind kind;

    public enum Kind {
        UNKNOWN,
        CLASH,
        TOO_LARGE,
        /** The client should wait and try again. */
        TOO_MANY,
        UNAVAILABLE,
        FAILED
    }

    public Refusal(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
