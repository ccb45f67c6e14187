package graphon.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.intake.Readings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergerTest {
    private static final long SECOND = 1_000_000_000;

    private final Merger<Integer> merger = new Merger<>(1000, 0);
    private final List<Double> released = new ArrayList<>();

    private static List<Inbox.Parcel> steps(String system, int from, int to) {
        double[] times = IntStream.range(from, to).asDoubleStream().toArray();
        return List.of(
                new Inbox.Parcel(system, new Readings(times.length, 1, times, new long[times.length], times, times)));
    }

    private void release(Predicate<Integer> lagging, long now) {
        merger.offsets().keySet().stream()
                .filter(lagging.negate())
                .forEach(partition -> merger.confirm(partition, now));
        merger.release()
                .forEach(parcel -> Arrays.stream(parcel.readings().time()).forEach(released::add));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void partitionsReadAtAnySpeedsComeOutInOrderAndOffsetsNeverPassWhatWaits(long seed) {
        Random random = new Random(seed);
        int[] read = new int[3];
        IntStream.range(0, 3).forEach(partition -> merger.assign(partition, 0, 0));
        for (long now = 0; released.size() < 3 * 5000; now += SECOND) {
            int partition = random.ints(2, 0, 3).min().orElseThrow();
            int to = Math.min(5000, read[partition] + 1 + random.nextInt(400));
            if (to > read[partition]) {
                merger.add(partition, read[partition], to, steps("a", read[partition], to), now);
                read[partition] = to;
            }
            release(each -> read[each] < 5000, now);
            assertThat(merger.offsets().values().stream()
                            .mapToLong(Long::longValue)
                            .sum())
                    .isLessThanOrEqualTo(released.size());
        }

        assertThat(released).isSorted();
        assertThat(merger.offsets()).containsOnly(Map.entry(0, 5000L), Map.entry(1, 5000L), Map.entry(2, 5000L));
    }

    @Test
    void anEmptyPartitionIsWaitedForOnlyBriefly() {
        IntStream.range(0, 2).forEach(partition -> merger.assign(partition, 0, 0));
        merger.add(0, 0, 10, steps("a", 0, 10), 60 * SECOND);

        release(partition -> false, 61 * SECOND);
        assertThat(released).isEmpty();
        release(partition -> false, 66 * SECOND);
        assertThat(released).hasSize(10);
    }

    @Test
    void aBrokerThatIsAwayDoesNotPassForAQuietPartition() {
        IntStream.range(0, 2).forEach(partition -> merger.assign(partition, 0, 0));
        merger.add(0, 0, 100, steps("a", 0, 100), SECOND);
        merger.add(1, 0, 50, steps("a", 0, 50), SECOND);
        release(partition -> false, SECOND);

        release(partition -> true, 600 * SECOND);
        merger.add(1, 50, 100, steps("a", 50, 100), 600 * SECOND);
        release(partition -> false, 610 * SECOND);

        assertThat(released).hasSize(200).isSorted();
    }

    @Test
    void readingsThatHaveWaitedLongEnoughDoNotTakeNewerOnesWithThem() {
        IntStream.range(0, 2).forEach(partition -> merger.assign(partition, 0, 0));
        IntStream.range(0, 2).forEach(partition -> merger.add(partition, 0, 10, steps("a", 0, 10), 0));

        merger.add(0, 10, 100, steps("a", 10, 100), 6 * SECOND);
        release(partition -> false, 6 * SECOND);
        assertThat(released).hasSize(20);
        merger.add(1, 10, 100, steps("a", 10, 100), 7 * SECOND);
        release(partition -> false, 20 * SECOND);

        assertThat(released).hasSize(200).isSorted();
    }

    @Test
    void aPartitionThatIsAheadIsPausedAndOneWithOtherSystemsHoldsNothingUp() {
        IntStream.range(0, 2).forEach(partition -> merger.assign(partition, 0, 0));
        merger.add(0, 0, 1, steps("a", 0, 300_000), 0);
        release(partition -> true, 0);
        assertThat(merger.ahead()).containsExactly(0);

        merger.add(1, 0, 1, steps("b", 0, 300_000), 0);
        release(partition -> true, 0);
        assertThat(released).hasSizeGreaterThan(299_000);
    }
}
