package graphon.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import graphon.feeds.Waiting;
import graphon.http.Running;
import graphon.numerics.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    private static final List<String> PIECES =
            Running.pieces("sensors", "particles = 12, steps = 2500, g = \"exp(-lag / 0.2)\"", 5000);

    @TempDir
    Path folder;

    private Running start(String settings) {
        return new Running("serve.data = \"" + folder + "\"\n" + settings);
    }

    private void fill() {
        try (Running service = start("topology = ring")) {
            service.post("a", PIECES.get(0));
        }
    }

    private void assertRefusedAndUntouched(String settings, String message) throws IOException {
        byte[] before = Files.readAllBytes(folder.resolve(Folder.FILE));

        assertThatThrownBy(() -> start(settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(folder.resolve(Folder.FILE)).hasBinaryContent(before);
    }

    private int sql(String statement) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(Folder.FILE));
                var query = database.createStatement()) {
            return query.execute(statement) ? query.getResultSet().getInt(1) : 0;
        }
    }

    @Test
    void systemsTheirSettingsAndTheirOpenFramesOutlastARestart() throws SQLException {
        try (Running service = start("")) {
            service.call("PUT", "a", "{\"g0\": 2}");
            service.post("gone", PIECES.get(0));
            service.call("DELETE", "gone", "");
            PIECES.subList(0, 3).forEach(piece -> service.post("a", piece + "oops,1,1\n"));
        }
        assertThat(sql("SELECT (SELECT count(*) FROM entries) + (SELECT count(DISTINCT system) FROM parts)"))
                .isEqualTo(1);
        try (Running service = start("")) {
            assertThat(service.registry.all()).hasSize(1);
            assertThat(service.get("a").json().at("/readings").toString())
                    .contains("\"accepted\":15000", "\"rejected\":3");
            PIECES.subList(2, PIECES.size()).forEach(piece -> service.post("a", piece));
            PIECES.forEach(piece -> service.post("unbroken", piece));

            assertThat(Running.graphon(service.get("a/estimate").json()))
                    .hasSize(11)
                    .isEqualTo(Running.graphon(
                            service.get("unbroken/estimate?g0=2").json()));
        }
    }

    @Test
    void aSecondServiceOnTheFolderIsRefused() throws IOException {
        try (Running first = start("")) {
            assertRefusedAndUntouched("", "in use by another graphon serve");
            assertThat(first.post("a", PIECES.get(0)).status()).isEqualTo(200);
        }
    }

    @Test
    void aModelThatClashesIsRefusedAndOneLeftOutIsKept() throws IOException {
        fill();

        assertRefusedAndUntouched(
                "topology = line",
                "The stored system a has sums made with --topology ring, and cannot go on with line");
        try (Running service = start("")) {
            assertThat(service.get("a").json().at("/settings/topology").asString())
                    .isEqualTo("ring");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "PRAGMA user_version = 99 | from a newer graphon-stream",
                "UPDATE parts SET checksum = 1 | is damaged",
                "DELETE FROM parts WHERE number = 1 | is damaged",
                "PRAGMA application_id = 1 | another program"
            })
    void aStoreThatIsNewerOrDamagedIsRefused(String harm, String message) throws Exception {
        fill();
        sql(harm);

        assertRefusedAndUntouched("", message);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 50_000, 1_000_000})
    void aStoreThatIsCutShortIsRefused(int kept) throws IOException {
        fill();
        Files.write(folder.resolve(Folder.FILE), Arrays.copyOf(Files.readAllBytes(folder.resolve(Folder.FILE)), kept));

        assertRefusedAndUntouched("", "is damaged");
    }

    @Test
    void aFullDiskRefusesWritesKeepsAnsweringAndLosesNothing() {
        try (Running service = start("")) {
            service.post("a", PIECES.get(0));
            SqlStore store = (SqlStore) service.registry.context().store();
            store.update("PRAGMA max_page_count = 1").join();
            Running.Reply refused = service.post("a", PIECES.get(1));

            assertThat(refused.status()).isEqualTo(503);
            assertThat(refused.body()).contains("disk full");
            assertThat(service.get("a/estimate").json().at("/readings/accepted").asInt())
                    .isEqualTo(5000);
            assertThat(service.get("/health").json().at("/store/state").asString())
                    .isEqualTo("refusing");

            Waiting.until(() -> store.update("PRAGMA max_page_count = 1000000")
                    .handle((done, failure) -> failure == null)
                    .join());
            assertThat(service.post("a", PIECES.get(1))
                            .json()
                            .at("/readings/accepted")
                            .asInt())
                    .isEqualTo(5000);
        }
    }
}
