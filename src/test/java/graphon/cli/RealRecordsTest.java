package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import graphon.numerics.Curve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Real measurements as their owners saved them, which are not part of the project. */
class RealRecordsTest {
    private static final Path DATA = Path.of("../../shared/data");
    private static final Path RECORD = DATA.resolve("Sparkling.wtr");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "LakeEnsemblR_wtemp_profile_standard.csv | 59033 | 13 | --json",
                "jgbcme_all.csv | 155962 | 15 | --json",
                "croma_female_24_1.txt | 76320 | 24 | --json --state x,y",
                "croma_female_24_1_steady_state.txt | 33576 | 24 | --json --time frame --state x --state-period 14.97"
            })
    void everyReadingIsAccepted(String file, int readings, int particles, String flags) throws IOException {
        assumeTrue(Files.exists(DATA.resolve(file)), file + " is not in ../shared/data");
        JsonNode json = Run.of(("estimate " + DATA.resolve(file) + " " + flags).split(" ", -1))
                .json();

        assertThat(json.at("/readings/accepted").asInt()).isEqualTo(readings);
        assertThat(json.at("/particles").asInt()).isEqualTo(particles);
    }

    @Test
    void sparklingLakeHasAShortRangeCouplingAndARestoringForce() throws IOException {
        assumeTrue(Files.exists(RECORD), "Sparkling.wtr is not in ../shared/data");

        JsonNode json = Run.of("estimate", RECORD.toString(), "--json").json();

        assertThat(json.at("/readings/accepted").asInt()).isEqualTo(184_160);
        assertThat(json.at("/particles").asInt()).isEqualTo(20);
        Curve g = new Curve(
                Run.numbers(json.at("/graphon/lag")), Run.numbers(json.at("/graphon/value")), Optional.empty());
        assertThat(g.at()[0]).isCloseTo(0.5, within(1e-9));
        assertThat(DoubleStream.of(3, 4, 6, 10, 17).map(g::interpolate)).allMatch(weight -> Math.abs(weight) < 0.1);
        Curve force =
                new Curve(Run.numbers(json.at("/force/z")), Run.numbers(json.at("/force/value")), Optional.empty());
        assertThat(force.interpolate(1)).isNegative();
        assertThat(force.interpolate(-1)).isPositive();
    }
}
