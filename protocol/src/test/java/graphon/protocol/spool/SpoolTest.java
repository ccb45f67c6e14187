package graphon.protocol.spool;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.intake.Readings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 700, 1_000_000})
    void sortingByRunsEqualsAStableSortInMemory(int runLength) throws IOException {
        Random random = new Random(runLength);
        double[] times = random.ints(6000, -50, 50).asDoubleStream().toArray();
        List<Readings> batches = new ArrayList<>();
        for (int from = 0; from < times.length; from += 300) {
            Readings.Builder batch = new Readings.Builder(400, 2);
            IntStream.range(from, from + 300)
                    .forEach(row -> batch.add(times[row], row, -row, new double[] {row, 2 * row}, 0));
            batches.add(batch.build());
        }
        List<Integer> order = new ArrayList<>();

        try (SortedReadings sorted = new SortedReadings(batches.iterator(), 128, runLength)) {
            sorted.forEachRemaining(batch -> IntStream.range(0, batch.size()).forEach(row -> {
                int id = (int) batch.id()[row];
                assertThat(new double[] {batch.time()[row], batch.label()[row], batch.state()[2 * row + 1]})
                        .containsExactly(times[id], -id, 2 * id);
                order.add(id);
            }));
        }

        assertThat(order)
                .isEqualTo(IntStream.range(0, times.length)
                        .boxed()
                        .sorted(Comparator.comparingDouble(row -> times[row]))
                        .toList());
    }

    @Test
    void sortingKeepsRunsApart() throws IOException {
        List<Readings> batches = IntStream.range(0, 12)
                .mapToObj(k ->
                        Readings.frame(-k, new double[] {0}, new double[] {k}).inRun(k % 3))
                .toList();
        List<Integer> order = new ArrayList<>();
        try (SortedReadings sorted = new SortedReadings(batches.iterator(), 128, 5)) {
            sorted.forEachRemaining(batch -> IntStream.range(0, batch.size()).forEach(row -> {
                assertThat(batch.run()).isEqualTo((long) batch.state()[row] % 3);
                order.add((int) batch.state()[row]);
            }));
        }
        assertThat(order).containsExactly(9, 6, 3, 0, 10, 7, 4, 1, 11, 8, 5, 2);
    }

    @Test
    void aPipeThatWasReadInPartIsReadAgainWhole() throws IOException {
        byte[] bytes = new byte[100_000];
        new Random(1).nextBytes(bytes);
        try (Rereadable pipe = new Rereadable(new ByteArrayInputStream(bytes))) {
            assertThat(pipe.open().readNBytes(30_001)).isEqualTo(Arrays.copyOf(bytes, 30_001));
            assertThat(pipe.open().readAllBytes()).isEqualTo(bytes);
            assertThat(pipe.open().readAllBytes()).isEqualTo(bytes);
        }
    }
}
