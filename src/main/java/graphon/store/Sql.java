package graphon.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** Statements with their parameters, and blobs with their checksums. */
final class Sql {
    private Sql() {}

    interface Mapper<T> {
        T of(ResultSet row) throws SQLException, IOException;
    }

    static void update(Connection database, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(database, sql, parameters)) {
            statement.execute();
        }
    }

    static <T> List<T> query(Connection database, String sql, Mapper<T> mapper, Object... parameters)
            throws SQLException, IOException {
        try (PreparedStatement statement = prepare(database, sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(mapper.of(rows));
            }
            return all;
        }
    }

    static long checksum(byte[] bytes) {
        CRC32C sum = new CRC32C();
        sum.update(bytes);
        return sum.getValue();
    }

    /** A row's {@code bytes}, which SQLite itself does not check. */
    static InputStream checked(ResultSet row) throws SQLException, IOException {
        byte[] bytes = row.getBytes("bytes");
        if (bytes == null || checksum(bytes) != row.getLong("checksum")) {
            throw new IOException("a checksum is wrong");
        }
        return new ByteArrayInputStream(bytes);
    }

    static PreparedStatement prepare(Connection database, String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = database.prepareStatement(sql);
        for (int k = 0; k < parameters.length; k++) {
            statement.setObject(k + 1, parameters[k]);
        }
        return statement;
    }
}
