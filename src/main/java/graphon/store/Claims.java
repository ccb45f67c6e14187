package graphon.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which node may write each system of a shared store. A write holds its system's row in {@code owners} until it commits,
 * so a new owner reads all that the old one ever acknowledged, whatever either believes about the cluster.
 */
public final class Claims {
    static final String TABLE = "CREATE TABLE owners (system TEXT PRIMARY KEY, token TEXT NOT NULL)";

    private final Committer committer;
    private final Map<String, String> tokens = new ConcurrentHashMap<>();

    Claims(Committer committer) {
        this.committer = committer;
    }

    /** Takes a system from whoever has it. It blocks. */
    public void claim(String system) {
        String token = UUID.randomUUID().toString();
        committer
                .submit(database -> Sql.update(
                        database,
                        "INSERT INTO owners VALUES (?, ?) ON CONFLICT (system) DO UPDATE SET token = excluded.token",
                        system,
                        token))
                .join();
        tokens.put(system, token);
    }

    /** False once a write has found that another node has it. */
    public boolean holds(String system) {
        return tokens.containsKey(system);
    }

    public void release(String system) {
        String token = tokens.remove(system);
        if (token != null) {
            var _ = committer.submit(database ->
                    Sql.update(database, "DELETE FROM owners WHERE system = ? AND token = ?", system, token));
        }
    }

    /** The same write, which fails unless the claim of this moment still stands when it commits. */
    Committer.Write guarded(String system, Committer.Write write) {
        String token = tokens.getOrDefault(system, "");
        return database -> {
            if (!stands(database, system, token)) {
                tokens.remove(system, token);
                throw new SQLException("another node has taken over the system " + system);
            }
            write.to(database);
        };
    }

    private static boolean stands(Connection database, String system, String token) throws SQLException {
        try (java.sql.PreparedStatement owner = Sql.prepare(
                        database, "SELECT 1 FROM owners WHERE system = ? AND token = ? FOR SHARE", system, token);
                java.sql.ResultSet rows = owner.executeQuery()) {
            return rows.next();
        }
    }
}
