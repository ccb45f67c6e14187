package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import graphon.http.Running;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Files as format version 1 has them, which every later release must open. They are never made anew. Both hold the first
 * 2,300 of the simulated readings beside them, on a ring; the store has a damaged row and an entry of 400 more too.
 */
class GoldenTest {
    private static final Path GOLDEN = Path.of("test/resources/version-1");

    @TempDir
    Path folder;

    private Path unpack(String name) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(GOLDEN.resolve(name + ".gz")))) {
            Files.copy(in, folder.resolve(name));
        }
        return folder.resolve(name);
    }

    private static void assertIsOfAllReadings(JsonNode estimate) throws IOException {
        JsonNode direct = Run.of("estimate", GOLDEN.resolve("readings.csv").toString(), "--json", "--topology", "ring")
                .json();

        assertThat(estimate.at("/readings/accepted").asInt()).isEqualTo(3044);
        for (String figure : List.of("/sigmaSquared", "/diagnostics/relaxationPerStep", "/freeTerm/value/1/3")) {
            assertThat(estimate.at(figure).asDouble())
                    .as(figure)
                    .isNotZero()
                    .isCloseTo(direct.at(figure).asDouble(), withinPercentage(0.1));
        }
    }

    @Test
    void savedSumsGoOn() throws IOException {
        JsonNode resumed = Run.of(
                        "estimate",
                        GOLDEN.resolve("readings.csv").toString(),
                        "--json",
                        "--resume",
                        unpack("sums").toString())
                .json();

        assertThat(resumed.at("/readings/late").asInt()).isEqualTo(2296);
        assertIsOfAllReadings(resumed);
    }

    @Test
    void aStoreGoesOn() throws IOException {
        unpack("graphon.db");
        try (Running service = new Running("serve.data = \"" + folder + "\"")) {
            JsonNode kept = service.get("lake/estimate").json();
            assertThat(kept.at("/readings").toString()).contains("\"accepted\":2700", "\"rejected\":1");
            assertThat(kept.at("/sigmaSquared").asDouble()).isCloseTo(0.25501, within(1e-4));
            assertThat(kept.at("/settings/g0").asInt()).isEqualTo(2);

            service.post("lake", Files.readString(GOLDEN.resolve("readings.csv")));
            service.call("POST", "lake/flush", "");
            assertIsOfAllReadings(service.get("lake/estimate").json());
        }
    }
}
