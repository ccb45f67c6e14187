package graphon.protocol.saved;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Topology;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.SequentialSums;
import graphon.protocol.settings.SystemFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodecTest {
    private static <T extends Record> T roundTrip(T value, Class<T> type) throws IOException {
        return Codec.read(new ByteArrayInputStream(Codec.bytes(value)), type);
    }

    /** With gaps, repeats, wild values, a clock that jumps and a second run, in batches that end in mid-frame. */
    private static List<Readings> troubled(int particles, int steps) {
        Random random = new Random(particles);
        List<Readings> batches = new ArrayList<>();
        SystemFile file = SystemFile.load(
                "sensors", ConfigFactory.parseMap(Map.of("particles", particles, "steps", steps, "substeps", 1)));
        new Simulation(file.system(), 1, particles * steps / 23).forEachRemaining(clean -> {
            Readings.Builder batch = new Readings.Builder(2 * clean.size(), 1);
            for (int row = 0; row < clean.size(); row++) {
                double time = clean.time()[row] + (clean.id()[row] == 3 && batches.size() > 15 ? 1e6 : 0);
                double[] state = {random.nextInt(300) == 0 ? -9999 : clean.state()[row]};
                for (int copies = random.nextInt(20) == 0 ? 2 * random.nextInt(2) : 1; copies > 0; copies--) {
                    batch.add(time, clean.id()[row], clean.label()[row], state, 0);
                }
            }
            batches.add(batch.build());
            if (batches.size() > 8 && batches.size() < 16) {
                batches.add(clean.inRun(7));
            }
        });
        return batches;
    }

    @ParameterizedTest
    @CsvSource({"8, 1500", "450, 24"})
    void goingOnFromACheckpointIsAsIfThereHadBeenNoStop(int particles, int steps) throws IOException {
        Model model = Model.on(Topology.LINE).asFeed(1000);
        SequentialSums unbroken = new SequentialSums(model);
        SequentialSums broken = new SequentialSums(model);
        for (Readings batch : troubled(particles, steps)) {
            Receipt expected = unbroken.add(batch);
            assertThat(broken.add(
                            roundTrip(Entry.of(batch), Entry.class).readings().orElseThrow()))
                    .isEqualTo(expected);
            broken = new SequentialSums(model, roundTrip(broken.checkpoint(), Checkpoint.class));
        }

        assertThat(broken.flush()).isEqualTo(unbroken.flush());
        assertThat(Stream.of(Fate.AHEAD, Fate.SET_ASIDE, Fate.DUPLICATE)
                        .mapToLong(unbroken.snapshot().counts()::of)
                        .min()
                        .orElseThrow())
                .isPositive();
        assertThat(graphon(broken)).isEqualTo(graphon(unbroken));
    }

    @ParameterizedTest
    @CsvSource({"8, 1500", "450, 24"})
    void laterReadingsChangeNoCheckpointOrSnapshot(int particles, int steps) {
        Model model = Model.on(Topology.LINE).asFeed(1000);
        SequentialSums sums = new SequentialSums(model);
        List<Record> taken = new ArrayList<>();
        List<byte[]> asTheyWere = new ArrayList<>();
        List<Readings> batches = troubled(particles, steps);
        for (int batch = 0; batch < batches.size(); batch++) {
            sums.add(batches.get(batch));
            if (batch % 8 == 7) {
                Checkpoint checkpoint = sums.checkpoint();
                for (Record each : List.of(
                        checkpoint,
                        sums.snapshot().history().orElseThrow().edges().orElseThrow())) {
                    taken.add(each);
                    asTheyWere.add(Codec.bytes(each));
                }
                sums = batch == 15 ? new SequentialSums(model, checkpoint) : sums;
            }
        }
        sums.flush();

        assertThat(taken).hasSize(6);
        for (int k = 0; k < taken.size(); k++) {
            assertThat(Arrays.mismatch(Codec.bytes(taken.get(k)), asTheyWere.get(k)))
                    .isEqualTo(-1);
        }
    }

    private static double[] graphon(SequentialSums sums) {
        return new Estimator(sums.snapshot())
                .answer(Question.COUPLING)
                .findings()
                .orElseThrow()
                .fit()
                .coupling()
                .graphon()
                .curve()
                .value();
    }

    @Test
    void anEvenBatchTakesLittleMoreThanItsStates() {
        Readings batch =
                new Simulation(SystemFile.load("line", ConfigFactory.empty()).system(), 1, 16_000).next();

        assertThat(Codec.bytes(Entry.of(batch)).length).isBetween(8 * 16_000, 9 * 16_000);
    }
}
