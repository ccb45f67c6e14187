package graphon.protocol.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.numerics.estimate.Question;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @Test
    void timesAndDurationsMayBeCalendarOnes() {
        Settings settings = Settings.of(
                ConfigFactory.parseString("max-gap = 90min, lateness = 0.5, at = [\"1970-01-02T00:00Z, 3, -1\"]"));

        assertThat(settings.model().maxGap()).hasValue(5400);
        assertThat(settings.model().lateness()).hasValue(0.5);
        assertThat(settings.question().points()).containsExactly(new Question.Point(86_400, 3, List.of(-1.0)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "topolgy = ring | no setting 'topolgy'",
                "topology = torus | line or ring",
                "bandwidth = \"1,2\" | three half-widths",
                "bandwidth = \"1,0,1\" | above zero",
                "max-gap = soon | a duration such as",
                "ring-length = 4 | needs --topology ring",
                "batch-size = 0 | batch-size",
                "paper.phi = \"cos(\" | paper.phi"
            })
    void aBadSettingIsNamed(String text, String message) {
        assertThatThrownBy(() -> Settings.of(ConfigFactory.parseString(text)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void formulasFollowTheUsualRules() {
        assertThat(Formula.of("F", "-z^2 + max(z, 1) * (z < 4) + 2pi", "z").at(3))
                .isCloseTo(-6 + 2 * Math.PI, within(1e-12));
        assertThat(Formula.of("F", "1 / z", "z").at(0)).isNaN();
        assertThatThrownBy(() -> Formula.of("F", "-x", "z")).hasMessageContainingAll("F = \"-x\"", "variables are z");
    }

    @Test
    void everyPresetRuns() {
        for (String preset : SystemFile.PRESETS) {
            SystemFile file = SystemFile.load(preset, ConfigFactory.parseString("particles = 700, steps = 2"));

            assertThat(new Simulation(file.system(), file.seed(), 5000).next().size())
                    .as(preset)
                    .isEqualTo(2100);
        }
    }

    @Test
    void aSystemFileSetsItsFormulas(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("mine.conf"), "G = \"u * (v > 0.5)\"\nsigma = \"1 + x\"\nF = -2\n");

        ParticleSystem system =
                SystemFile.load(file.toString(), ConfigFactory.empty()).system();

        assertThat(system.graphon().applyAsDouble(0.25, 0.75)).isEqualTo(0.25);
        assertThat(system.sigma().applyAsDouble(2)).isEqualTo(3);
        assertThat(system.force().applyAsDouble(9)).isEqualTo(-2);
    }
}
