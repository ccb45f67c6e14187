package graphon.numerics.intake;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.frames.StepTotals;
import graphon.numerics.kernel.Slice;
import graphon.numerics.sums.SequentialSums;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a live system does about wrong clocks, silence, retries and restarts. */
class FeedTest {
    private static final Model FEED = Model.on(Topology.LINE).asFeed(100);
    private static final int PARTICLES = 10;
    private static final int STEPS = 600;
    private static final List<Reading> CLEAN = walks(1, STEPS);

    private final SequentialSums sums = new SequentialSums(FEED);

    private static List<Reading> walks(long seed, int steps) {
        Random random = new Random(seed);
        double[] states = new double[PARTICLES];
        return IntStream.range(0, steps * PARTICLES)
                .mapToObj(k -> {
                    states[k % PARTICLES] += k < PARTICLES ? k : random.nextGaussian();
                    return new Reading(
                            Math.floorDiv(k, PARTICLES), k % PARTICLES, k % PARTICLES, states[k % PARTICLES]);
                })
                .toList();
    }

    private static List<Reading> shifted(ToDoubleFunction<Reading> by) {
        return CLEAN.stream()
                .map(reading -> new Reading(
                        reading.time() + by.applyAsDouble(reading), reading.id(), reading.label(), reading.state()))
                .toList();
    }

    private Counts send(List<Reading> readings, int size, long run) {
        return IntStream.range(0, (readings.size() + size - 1) / size)
                .mapToObj(k -> sums.add(Systems.batch(
                                        readings.subList(k * size, Math.min(readings.size(), (k + 1) * size)))
                                .inRun(run))
                        .own())
                .reduce(Counts.NONE, Counts::plus);
    }

    private StepTotals totals() {
        sums.flush();
        return sums.snapshot().history().orElseThrow().totals();
    }

    @Test
    void aRequestsOwnReadingsAreCountedFromTheVeryFirst() {
        for (Reading reading : CLEAN.subList(0, 1500)) {
            assertThat(send(List.of(reading, reading), 2, 0))
                    .isEqualTo(Counts.only(Fate.ACCEPTED, 1).plus(Counts.only(Fate.DUPLICATE, 1)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 333, 2500})
    void piecesSentTwiceGiveTheSumsOfTheFile(int size) {
        for (int from = 0; from < CLEAN.size(); from += size) {
            send(CLEAN.subList(from, Math.min(CLEAN.size(), from + size)), size, 0);
            assertThat(send(CLEAN.subList(from / 2, Math.min(CLEAN.size(), from / 2 + size)), size, 0)
                            .rejected())
                    .isZero();
        }

        assertThat(totals())
                .isEqualTo(Systems.sums(Model.on(Topology.LINE), CLEAN, 5000)
                        .history()
                        .orElseThrow()
                        .totals());
    }

    @ParameterizedTest
    @CsvSource({"0, 1e8, 1", "0, 1e8, 500", "300, 1e8, 1", "300, 1e8, 500", "0, -1e8, 40", "300, 12, 40"})
    void aWrongClockCostsNoOtherReading(int from, double error, int size) {
        Counts counts = send(shifted(reading -> reading.id() == 4 && reading.time() >= from ? error : 0), size, 0)
                .plus(sums.flush().own());
        int wrong = Math.abs(error) > 100 ? STEPS - from : 0;

        assertThat(counts.of(Fate.ACCEPTED)).isEqualTo(CLEAN.size() - wrong);
        assertThat(counts.of(error > 0 ? Fate.AHEAD : Fate.LATE)).isEqualTo(wrong);
        assertThat(sums.snapshot().history().orElseThrow().span().length()).isLessThan(STEPS + 20);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 13, 6000})
    void anOutageOfAllLosesNothing(int size) {
        Counts counts = send(shifted(reading -> reading.time() >= 300 ? 1e6 : 0), size, 0);

        assertThat(counts).isEqualTo(Counts.only(Fate.ACCEPTED, CLEAN.size()));
        assertThat(totals().count()).isEqualTo(PARTICLES * (STEPS - 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 9})
    void theSilentDoNotStallTheRest(int survivors) {
        List<Reading> readings = CLEAN.stream()
                .filter(reading -> reading.time() < 150 || reading.id() < survivors)
                .toList();

        assertThat(send(readings, 50, 0).of(Fate.ACCEPTED)).isEqualTo(readings.size());
        assertThat(sums.snapshot().history().orElseThrow().span().high()).isGreaterThan(STEPS - 50);
    }

    @Test
    void aRunThatStartsAgainIsNeverSplicedOnButIsWelcomeAsAnotherRun() {
        List<Reading> again = walks(2, 2 * STEPS);
        send(CLEAN.subList(0, 3000), 200, 0);

        assertThat(send(again.subList(0, 200), 200, 0)).isEqualTo(Counts.only(Fate.RESTARTED, 200));
        assertThat(send(CLEAN.subList(3000, 6000), 200, 0).of(Fate.ACCEPTED)).isEqualTo(3000);
        assertThat(send(again.subList(200, again.size()), 200, 0))
                .isEqualTo(Counts.only(Fate.RESTARTED, again.size() - 200));
        assertThat(send(again, 200, 1).of(Fate.ACCEPTED)).isEqualTo(again.size());
        assertThat(totals().count()).isEqualTo(PARTICLES * (3 * STEPS - 2));
    }

    @Test
    void runsThatTakeTurnsAreKeptApart() {
        List<Reading> other = walks(2, STEPS);
        for (int from = 0; from < CLEAN.size(); from += 75) {
            send(CLEAN.subList(from, from + 75), 75, 1);
            send(other.subList(from, from + 75), 75, 2);
        }

        assertThat(totals().count()).isEqualTo(2 * PARTICLES * (STEPS - 1));
        assertThat(sums.snapshot().counts()).isEqualTo(Counts.only(Fate.ACCEPTED, 2L * CLEAN.size()));
        assertThat(sums.snapshot().history().orElseThrow().slices().stream().mapToDouble(Slice::time))
                .isSorted();
        assertThat(sums.snapshot().population().labels()).hasSize(PARTICLES);
    }

    @Test
    void runAfterRunNeverUsesUpTheParticles() {
        assertThat(IntStream.range(0, 30)
                        .mapToLong(run -> send(CLEAN.subList(0, 1100), 500, run).of(Fate.ACCEPTED)))
                .containsOnly(1100L);
        assertThat(sums.snapshot().population().runs()).isEqualTo(30);
    }

    @Test
    void particlesBeyondTheLimitAreRejected() {
        List<Reading> crowd = IntStream.range(0, 130)
                .mapToObj(id -> new Reading(0, id, id, 0))
                .toList();

        assertThat(send(crowd, 50, 0).of(Fate.TOO_MANY)).isEqualTo(30);
    }
}
