package graphon.store;

import graphon.numerics.InputException;
import graphon.protocol.saved.Codec;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** Opens the store that a cluster's nodes share: the schema {@code graphon} of a PostgreSQL database. */
public final class Postgres {
    /** "GRPH": the advisory lock under which the first node makes the tables. */
    private static final int CREATING = 0x47525048;

    private Postgres() {}

    public static SqlStore open(String url) {
        // The query may hold a password.
        String place = "The store at " + url.replaceFirst("^jdbc:", "").replaceFirst("\\?.*", "");
        try (Connection database = connect(url)) {
            prepare(database, place);
        } catch (SQLException | IOException e) {
            throw new InputException(
                    place + " cannot be opened: "
                            + String.valueOf(e.getMessage()).replace(url, "it"),
                    e);
        }
        return new SqlStore(new Link(() -> connect(url)), new Link(() -> connect(url)), place, () -> {});
    }

    private static Connection connect(String url) throws SQLException {
        Properties defaults = new Properties();
        defaults.putAll(Map.of("ApplicationName", "graphon", "socketTimeout", "120", "tcpKeepAlive", "true"));
        Connection database = java.sql.DriverManager.getConnection(url, defaults);
        // A node that freezes in a transaction must not keep its systems from the others.
        Sql.update(
                database,
                "SET search_path = graphon; SET synchronous_commit = on; SET idle_in_transaction_session_timeout = '20s'");
        return database;
    }

    private static void prepare(Connection database, String place) throws SQLException, IOException {
        Sql.update(database, "BEGIN; SELECT pg_advisory_xact_lock(" + CREATING + ")");
        if (Sql.query(database, "SELECT 1 WHERE to_regclass('graphon.format') IS NOT NULL", row -> true)
                .isEmpty()) {
            Sql.update(database, "CREATE SCHEMA IF NOT EXISTS graphon");
            for (String table : SqlStore.TABLES) {
                Sql.update(database, table.replace("BLOB", "BYTEA"));
            }
            // Readings do not compress, and trying takes longer than writing them.
            Sql.update(
                    database,
                    "ALTER TABLE entries ALTER bytes SET STORAGE EXTERNAL; ALTER TABLE parts ALTER bytes SET STORAGE EXTERNAL");
            Sql.update(database, Claims.TABLE);
            Sql.update(database, "CREATE TABLE format AS SELECT " + Codec.VERSION + " AS version");
        }
        Sql.query(database, "SELECT version FROM format", row -> row.getInt(1))
                .forEach(version -> Codec.checkVersion(version, place));
        Sql.update(database, "COMMIT");
    }
}
