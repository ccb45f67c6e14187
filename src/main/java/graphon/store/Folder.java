package graphon.store;

import graphon.numerics.InputException;
import graphon.protocol.saved.Codec;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;

/** Opens the store in a folder: one SQLite file, which one service has at a time. */
public final class Folder {
    static final String FILE = "graphon.db";

    /** "GRPH", by which SQLite files are told apart. */
    private static final int APPLICATION = 0x47525048;

    private Folder() {}

    public static SqlStore open(Path folder) {
        String place = "The store in " + folder;
        loadDriver();
        FileChannel lock = lock(folder, place);
        Connection database = null;
        try {
            if (!Files.exists(folder.resolve(FILE))) {
                create(folder);
            }
            database = connect(folder.resolve(FILE));
            prepare(database, place);
            Link link = new Link(database);
            return new SqlStore(link, link, place, lock);
        } catch (SQLException | IOException | InputException e) {
            try (lock;
                    Connection opened = database) {
                throw e instanceof InputException known ? known : SqlStore.damaged(place, e);
            } catch (SQLException | IOException unclosed) {
                throw SqlStore.damaged(place, unclosed);
            }
        }
    }

    /** Made under another name, so that a file with no tables can only be a damaged one. */
    private static void create(Path folder) {
        Path part = folder.resolve(FILE + ".part");
        try {
            Files.deleteIfExists(part);
            try (Connection database = connect(part)) {
                // Large pages suit blobs.
                Sql.update(database, "PRAGMA page_size = 32768");
                Sql.update(database, "PRAGMA application_id = " + APPLICATION);
                Sql.update(database, "PRAGMA user_version = " + Codec.VERSION);
                for (String table : SqlStore.TABLES) {
                    Sql.update(database, table);
                }
            }
            Files.move(part, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        } catch (SQLException | IOException e) {
            throw new InputException("Cannot make a store in " + folder + ": " + e.getMessage(), e);
        }
    }

    /** The driver unpacks its library into a temporary file, which a kill would leave behind each time. */
    private static void loadDriver() {
        try {
            Path scratch = Files.createTempDirectory("graphon");
            try {
                System.setProperty("org.sqlite.tmpdir", scratch.toString());
                org.sqlite.SQLiteJDBCLoader.initialize();
            } finally {
                org.apache.commons.io.FileUtils.deleteQuietly(scratch.toFile());
            }
        } catch (Exception e) {
            throw new InputException(
                    "Cannot load SQLite from the temporary folder. Name another, as in JAVA_OPTS=-Djava.io.tmpdir=DIR.",
                    e);
        }
    }

    private static Connection connect(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        return config.createConnection("jdbc:sqlite:" + file.toUri());
    }

    private static FileChannel lock(Path folder, String place) {
        try {
            if (!Files.exists(folder)) {
                Files.createDirectories(folder);
                if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(
                            folder, java.nio.file.attribute.PosixFilePermissions.fromString("rwx------"));
                }
            }
            FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new OverlappingFileLockException();
            }
            return lock;
        } catch (OverlappingFileLockException taken) {
            throw new InputException(
                    place
                            + " is in use by another graphon serve. Stop that, or give this one its own --data, or --ephemeral.",
                    taken);
        } catch (IOException e) {
            throw new InputException(
                    "Cannot keep a store in " + folder
                            + ", which is no folder that can be written. Choose another with --data, or give --ephemeral.",
                    e);
        }
    }

    private static void prepare(Connection database, String place) throws SQLException, IOException {
        if (number(database, "SELECT count(*) FROM sqlite_schema") == 0) {
            throw new IOException("it is empty");
        }
        if (number(database, "PRAGMA application_id") != APPLICATION) {
            throw new IOException("it is another program's database");
        }
        Codec.checkVersion(number(database, "PRAGMA user_version"), place);
        String check = Sql.query(database, "PRAGMA quick_check(1)", row -> row.getString(1))
                .get(0);
        if (!check.equals("ok")) {
            throw new IOException(check.replace('\n', ' '));
        }
        Sql.update(database, "PRAGMA journal_mode = WAL");
        Sql.update(database, "PRAGMA journal_size_limit = " + (1 << 26));
        Sql.update(database, "PRAGMA secure_delete = OFF");
    }

    private static int number(Connection database, String sql) throws SQLException, IOException {
        return Sql.query(database, sql, row -> row.getInt(1)).get(0);
    }
}
