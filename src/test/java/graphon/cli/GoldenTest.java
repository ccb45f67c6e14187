package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import graphon.http.Running;
import graphon.protocol.saved.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Files as each format version has them, which every later release must open. They are never made anew. The sums and the
 * store hold the first 2,300 of the simulated readings beside them, on a ring; the store has a damaged row and an entry
 * of 400 more too. A crowd holds the first 1,900 of its own readings, with two frames closed.
 */
class GoldenTest {
    private static final Path GOLDEN = Path.of("test/resources/version-1");

    @TempDir
    Path folder;

    private Path unpack(int version, String name) throws IOException {
        Path packed = GOLDEN.resolveSibling("version-" + version).resolve(name + ".gz");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
            Files.copy(in, folder.resolve(name));
        }
        return folder.resolve(name);
    }

    private static void assertIsOfAllReadings(JsonNode estimate) throws IOException {
        assertIsOf(GOLDEN.resolve("readings.csv"), 3044, estimate);
    }

    private static void assertIsOf(Path readings, int count, JsonNode estimate) throws IOException {
        JsonNode direct = Run.of("estimate", readings.toString(), "--json", "--topology", "ring")
                .json();
        assertThat(estimate.at("/readings/accepted").asInt()).isEqualTo(count);
        for (String figure : List.of("/sigmaSquared", "/diagnostics/relaxationPerStep", "/freeTerm/value/1/3")) {
            assertThat(estimate.at(figure).asDouble())
                    .as(figure)
                    .isNotZero()
                    .isCloseTo(direct.at(figure).asDouble(), withinPercentage(0.1));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aCrowdsOpenFramesGoOn(int version) throws IOException {
        Path readings = unpack(1, "crowd.csv");

        assertIsOf(
                readings,
                4200,
                Run.of(
                                "estimate",
                                readings.toString(),
                                "--json",
                                "--resume",
                                unpack(version, "crowd").toString())
                        .json());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void savedSumsGoOn(int version) throws IOException {
        JsonNode resumed = Run.of(
                        "estimate",
                        GOLDEN.resolve("readings.csv").toString(),
                        "--json",
                        "--resume",
                        unpack(version, "sums").toString())
                .json();

        assertThat(resumed.at("/readings/late").asInt()).isEqualTo(2296);
        assertIsOfAllReadings(resumed);
    }

    @Test
    void aStoreGoesOn() throws IOException, java.sql.SQLException {
        unpack(1, "graphon.db");
        try (Running service = new Running("serve.data = \"" + folder + "\"")) {
            JsonNode kept = service.get("lake/estimate").json();
            assertThat(kept.at("/readings").toString()).contains("\"accepted\":2700", "\"rejected\":1");
            assertThat(kept.at("/sigmaSquared").asDouble()).isCloseTo(0.25501, within(1e-4));
            assertThat(kept.at("/settings/g0").asInt()).isEqualTo(2);

            service.post("lake", Files.readString(GOLDEN.resolve("readings.csv")));
            service.call("POST", "lake/flush", "");
            assertIsOfAllReadings(service.get("lake/estimate").json());
        }
        try (Connection store = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("graphon.db"));
                Statement query = store.createStatement();
                ResultSet version = query.executeQuery("PRAGMA user_version")) {
            assertThat(version.getInt(1)).isEqualTo(Codec.VERSION);
        }
    }
}
