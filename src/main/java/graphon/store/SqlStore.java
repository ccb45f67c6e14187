package graphon.store;

import graphon.numerics.InputException;
import graphon.numerics.sums.Checkpoint;
import graphon.protocol.saved.Codec;
import graphon.protocol.saved.Description;
import graphon.protocol.saved.Entry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** The store in a SQL database; docs/store.md describes its tables. */
public final class SqlStore implements Store {
    static final List<String> TABLES = List.of(
            "CREATE TABLE systems (name TEXT PRIMARY KEY, checkpoint BIGINT NOT NULL, checksum BIGINT NOT NULL, bytes BLOB NOT NULL)",
            "CREATE TABLE entries (system TEXT, number BIGINT, checksum BIGINT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (system, number))",
            "CREATE TABLE parts (system TEXT, checkpoint BIGINT, number BIGINT, checksum BIGINT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (system, checkpoint, number))",
            "CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL)");

    /** Short enough that an entry never waits long behind one. */
    private static final int PART = 1 << 21;

    private final Link writing;
    private final Link reading;
    private final Optional<Claims> claims;
    private final String place;
    private final AutoCloseable lock;
    private final Committer committer;

    SqlStore(Link writing, Link reading, String place, AutoCloseable lock) {
        this.writing = writing;
        this.reading = reading;
        this.place = place;
        this.lock = lock;
        committer = new Committer(writing);
        claims = writing.isRemote() ? Optional.of(new Claims(committer)) : Optional.empty();
    }

    /** Of a store that nodes share, where a system must be claimed before it is written. */
    public Claims claims() {
        return claims.orElseThrow();
    }

    /** Reading that finds any damage. */
    private interface Reading<T> {
        T run(Connection database) throws SQLException, IOException;
    }

    @Override
    public Map<String, Supplier<Kept>> systems() {
        Map<String, Supplier<Kept>> systems = new TreeMap<>();
        read(database -> Sql.query(database, "SELECT name FROM systems", row -> row.getString(1)))
                .forEach(name -> systems.put(name, () -> read(database -> kept(database, name))));
        return systems;
    }

    private Kept kept(Connection database, String name) throws SQLException, IOException {
        Map.Entry<Long, Description> system = Sql.query(
                        database,
                        "SELECT * FROM systems WHERE name = ?",
                        row -> Map.entry(row.getLong("checkpoint"), Codec.read(Sql.checked(row), Description.class)),
                        name)
                .get(0);
        long covered = system.getKey();
        Optional<Checkpoint> checkpoint = Optional.empty();
        if (covered > 0) {
            List<InputStream> parts = Sql.query(
                    database,
                    "SELECT * FROM parts WHERE system = ? AND checkpoint = ? ORDER BY number",
                    Sql::checked,
                    name,
                    covered);
            checkpoint =
                    Optional.of(Codec.read(new SequenceInputStream(Collections.enumeration(parts)), Checkpoint.class));
        }
        List<Map.Entry<Long, Entry>> entries = Sql.query(
                database,
                "SELECT * FROM entries WHERE system = ? ORDER BY number",
                row -> Map.entry(row.getLong("number"), Codec.read(Sql.checked(row), Entry.class)),
                name);
        return new Kept(
                system.getValue(),
                checkpoint,
                entries.stream().map(Map.Entry::getValue).toList(),
                entries.isEmpty() ? covered : entries.getLast().getKey());
    }

    @Override
    public CompletionStage<Void> describe(String system, Description description) {
        byte[] bytes = Codec.bytes(description);
        return write(
                system,
                "INSERT INTO systems VALUES (?, 0, ?, ?) ON CONFLICT (name) DO UPDATE SET checksum = excluded.checksum, bytes = excluded.bytes",
                system,
                Sql.checksum(bytes),
                bytes);
    }

    @Override
    public CompletionStage<Void> append(String system, long number, Supplier<Entry> entry) {
        byte[] bytes = Codec.bytes(entry.get());
        return write(system, "INSERT INTO entries VALUES (?, ?, ?, ?)", system, number, Sql.checksum(bytes), bytes);
    }

    @Override
    public CompletionStage<Void> barrier() {
        return committer.submit(connection -> {});
    }

    @Override
    public void checkpoint(String system, long last, Checkpoint checkpoint) {
        // A crash may have left the parts of one that never took effect.
        String unused =
                "DELETE FROM parts WHERE system = ? AND checkpoint NOT IN (SELECT checkpoint FROM systems WHERE name = ?)";
        write(system, unused, system, system).join();
        try (OutputStream parts = new Parts(system, last)) {
            Codec.write(checkpoint, parts);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(system, connection -> {
                    // Only checkpoints differ between versions, so an older release can open the store until now.
                    Sql.update(
                            connection,
                            writing.isRemote()
                                    ? "UPDATE format SET version = " + Codec.VERSION + " WHERE version < "
                                            + Codec.VERSION
                                    : "PRAGMA user_version = " + Codec.VERSION);
                    Sql.update(connection, "UPDATE systems SET checkpoint = ? WHERE name = ?", last, system);
                    Sql.update(connection, "DELETE FROM entries WHERE system = ? AND number <= ?", system, last);
                    Sql.update(connection, unused, system, system);
                })
                .join();
    }

    @Override
    public CompletionStage<Void> delete(String system) {
        return write(system, connection -> {
            for (String rows : List.of("systems WHERE name", "entries WHERE system", "parts WHERE system")) {
                Sql.update(connection, "DELETE FROM " + rows + " = ?", system);
            }
        });
    }

    @Override
    public Map<String, String> marks() {
        return read(database -> Sql.query(
                        database,
                        "SELECT name, value FROM marks",
                        row -> Map.entry(row.getString(1), row.getString(2))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public CompletionStage<Void> mark(Map<String, String> changed) {
        return committer.submit(connection -> {
            for (Map.Entry<String, String> mark : changed.entrySet()) {
                Sql.update(
                        connection,
                        "INSERT INTO marks VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                        mark.getKey(),
                        mark.getValue());
            }
        });
    }

    @Override
    public boolean isDurable() {
        return true;
    }

    @Override
    public Optional<String> fault() {
        return committer.fault();
    }

    @Override
    public void close() {
        committer.close();
        try (lock;
                reading;
                writing) {
            LoggerFactory.getLogger(SqlStore.class).debug("Closing {}", place);
        } catch (Exception e) {
            throw new IllegalStateException("Cannot close " + place, e);
        }
    }

    CompletableFuture<Void> update(String sql, Object... parameters) {
        return committer.submit(connection -> Sql.update(connection, sql, parameters));
    }

    private CompletableFuture<Void> write(String system, String sql, Object... parameters) {
        return write(system, connection -> Sql.update(connection, sql, parameters));
    }

    private CompletableFuture<Void> write(String system, Committer.Write write) {
        return committer.submit(claims.map(held -> held.guarded(system, write)).orElse(write));
    }

    private synchronized <T> T read(Reading<T> work) {
        try {
            return work.run(reading.get());
        } catch (SQLException | IOException e) {
            if (e instanceof SQLException && reading.isRemote()) {
                reading.recover();
                throw new StoreException(place + " cannot be read: " + e.getMessage());
            }
            throw damaged(place, e);
        }
    }

    static InputException damaged(String place, Exception cause) {
        return new InputException(
                place + " is damaged: " + cause.getMessage()
                        + ". It has been left as it is. Put back a copy, or start anew in another folder with --data.",
                cause);
    }

    /** Writes a checkpoint's bytes as rows, one while the next is being filled. */
    private final class Parts extends OutputStream {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final String system;
        private final long checkpoint;
        private CompletableFuture<Void> previous = CompletableFuture.completedFuture(null);
        private int number;

        Parts(String system, long checkpoint) {
            this.system = system;
            this.checkpoint = checkpoint;
        }

        @Override
        public void write(int one) {
            bytes.write(one);
        }

        @Override
        public void write(byte[] more, int offset, int length) {
            bytes.write(more, offset, length);
            if (bytes.size() >= PART) {
                send();
            }
        }

        @Override
        public void close() {
            send();
            previous.join();
        }

        private void send() {
            byte[] part = bytes.toByteArray();
            bytes.reset();
            previous.join();
            if (part.length > 0) {
                previous = SqlStore.this.write(
                        system,
                        "INSERT INTO parts VALUES (?, ?, ?, ?, ?)",
                        system,
                        checkpoint,
                        number++,
                        Sql.checksum(part),
                        part);
            }
        }
    }
}
