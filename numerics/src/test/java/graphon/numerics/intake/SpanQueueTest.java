package graphon.numerics.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpanQueueTest {
    private record Reading(double time, int member, List<Double> state) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void holdsWhatAListHoldsHoweverItTurnsAndGrows(int dimension) {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            SpanQueue queue = new SpanQueue(dimension);
            List<Reading> expected = new ArrayList<>();
            for (int turn = 0, time = 0, member = 0; turn < 300; turn++) {
                if (queue.isEmpty() || random.nextInt(100) < 48) {
                    time += random.nextInt(2);
                    member += random.nextInt(2);
                    int count = 1 + random.nextInt(1 + seed % 7);
                    double[] states = random.doubles((long) count * dimension).toArray();
                    assertThat(queue.precedes(time, member)).isTrue();
                    queue.add(time, member, count, states, 0);
                    expected.addAll(readings(time, member, count, states, 0, dimension));
                    member += count;
                    assertThat(queue.precedes(time, member - 1)).isFalse();
                } else {
                    expected.subList(0, queue.length(queue.first())).clear();
                    queue.removeFirst();
                }
                assertThat(contents(queue, dimension)).isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 50})
    void stopsGrowingWhileAsMuchLeavesAsComes(int longest) {
        Random random = new Random(1);
        SpanQueue queue = new SpanQueue(1);
        int held = 4;
        for (int time = 0; time < 5000; time++) {
            queue.add(time, 0, 1 + random.nextInt(longest), new double[longest], 0);
            if (time >= held) {
                queue.removeFirst();
            }
        }

        assertThat(queue.states().length).isLessThan(2 * (held + 1) * (3 + longest));
    }

    private static List<Reading> contents(SpanQueue queue, int dimension) {
        List<Reading> all = new ArrayList<>();
        for (int span = queue.first(); queue.has(span); span = queue.after(span)) {
            all.addAll(readings(
                    queue.time(span),
                    queue.member(span),
                    queue.length(span),
                    queue.states(),
                    queue.offset(span),
                    dimension));
        }
        return all;
    }

    private static List<Reading> readings(
            double time, int first, int count, double[] states, int offset, int dimension) {
        return IntStream.range(0, count)
                .mapToObj(k -> new Reading(
                        time,
                        first + k,
                        Arrays.stream(states, offset + k * dimension, offset + (k + 1) * dimension)
                                .boxed()
                                .toList()))
                .toList();
    }
}
