package graphon.store;

/** A write did not happen, as on a full disk. It may be tried again. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StoreException(String message) {
        super(message);
    }
}
