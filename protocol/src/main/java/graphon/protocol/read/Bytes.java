package graphon.protocol.read;

import java.io.IOException;
import java.io.InputStream;

/** Bytes that are opened from their start. An opening ends the one before. */
public interface Bytes {
    InputStream open() throws IOException;

    /** Whether they can be opened more than once. */
    default boolean repeatable() {
        return true;
    }

    static Bytes once(InputStream stream) {
        return new Bytes() {
            @Override
            public InputStream open() {
                return stream;
            }

            @Override
            public boolean repeatable() {
                return false;
            }
        };
    }
}
