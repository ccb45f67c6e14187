package graphon.numerics.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BeatsTest {
    private static final int MEMBERS = 12;

    private final Beats beats = new Beats();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theyAreThoseOfTwoPlainArrays(long seed) {
        Random random = new Random(seed);
        double[] times = new double[MEMBERS];
        double[] durations = new double[MEMBERS];
        Arrays.fill(times, Double.NaN);
        Arrays.fill(durations, Double.NaN);
        for (int turn = 0, next = 0, time = 0; turn < 2000; turn++) {
            int first = random.nextInt(8) == 0 ? random.nextInt(MEMBERS) : next;
            int count = 1 + random.nextInt(MEMBERS - first);
            float duration = random.nextInt(8) > 0 ? 1 : random.nextBoolean() ? 2 : Float.NaN;
            time += first == 0 || random.nextInt(16) == 0 ? 1 : 0;
            next = (first + count) % MEMBERS;

            beats.set(first, count, time, duration);
            Arrays.fill(times, first, first + count, time);
            Arrays.fill(durations, first, first + count, duration);

            assertThat(IntStream.range(0, MEMBERS).mapToDouble(beats::time).toArray())
                    .isEqualTo(times);
            assertThat(IntStream.range(0, MEMBERS).mapToDouble(beats::duration).toArray())
                    .isEqualTo(durations);
            int from = random.nextInt(MEMBERS);
            int to = from + beats.alike(from, MEMBERS - from);
            assertThat(Arrays.stream(times, from, to).distinct()).hasSize(1);
            assertThat(Arrays.stream(durations, from, to).distinct()).hasSize(1);
        }
    }

    @Test
    void thoseThatKeepStepAreAlikeEvenAfterOneIsMissed() {
        beats.set(0, MEMBERS, 1, 1);
        beats.set(0, 5, 2, 1);
        assertThat(beats.alike(5, 7)).isEqualTo(7);

        beats.set(6, 6, 2, 1);
        assertThat(IntStream.of(0, 5, 6).map(first -> beats.alike(first, MEMBERS - first)))
                .containsExactly(5, 1, 6);
    }
}
