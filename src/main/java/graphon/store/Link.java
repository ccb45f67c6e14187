package graphon.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A connection to the database. One to a server is made anew after a failure. */
final class Link implements AutoCloseable {
    private final @Nullable Opener opener;
    private @Nullable Connection connection;

    interface Opener {
        Connection open() throws SQLException;
    }

    Link(Connection toFile) {
        opener = null;
        connection = toFile;
    }

    Link(Opener toServer) {
        opener = toServer;
    }

    boolean isRemote() {
        return opener != null;
    }

    synchronized Connection get() throws SQLException {
        connection = connection == null ? Objects.requireNonNull(opener).open() : connection;
        return connection;
    }

    /** Undoes the transaction under way, if there is one. */
    synchronized void recover() {
        try {
            if (isRemote()) {
                close();
            } else {
                Sql.update(get(), "ROLLBACK");
            }
        } catch (SQLException alreadyDone) {
            LoggerFactory.getLogger(Link.class).debug("The failure has ended the transaction by itself", alreadyDone);
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        Connection open = connection;
        connection = isRemote() ? null : open;
        if (open != null) {
            open.close();
        }
    }
}
