package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import graphon.numerics.Curve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** A real thermistor chain, which is not part of the project. */
class LakeTest {
    private static final Path RECORD = Path.of("../../shared/data/Sparkling.wtr");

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
