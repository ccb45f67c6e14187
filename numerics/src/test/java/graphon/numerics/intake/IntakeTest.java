package graphon.numerics.intake;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.frames.Frame;
import graphon.numerics.sums.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From readings to frames: steps, gaps, repeats, lateness and wild values. */
class IntakeTest {
    private static final Model LINE = Model.on(Topology.LINE);

    /** Three random walks, read at whole times. */
    private static List<Reading> walks(int steps) {
        Random random = new Random(7);
        double[] states = new double[3];
        List<Reading> readings = new ArrayList<>();
        for (int time = 0; time < steps; time++) {
            for (int id = 0; id < states.length; id++) {
                states[id] += random.nextGaussian();
                readings.add(new Reading(time, id, id, states[id]));
            }
        }
        return readings;
    }

    private static List<Float> durations(List<Frame.Listed> frames, int particle) {
        return frames.stream()
                .map(Frame.Listed::readings)
                .flatMap(steps -> IntStream.range(0, steps.size())
                        .filter(at -> steps.particle[at] == particle)
                        .mapToObj(at -> steps.duration[at]))
                .toList();
    }

    @Test
    void stepsFollowIrregularTimesAndBreakAtALongGap() {
        List<Reading> readings = new ArrayList<>(
                walks(30).stream().filter(reading -> reading.id() > 0).toList());
        for (double time : new double[] {0, 0.5, 2, 3, 20, 21.25}) {
            readings.add(new Reading(time, 0, 0, time / 10));
        }
        readings.sort(Comparator.comparingDouble(Reading::time).thenComparingLong(Reading::id));

        List<Frame.Listed> frames = Systems.frames(LINE, readings);

        assertThat(durations(frames, 0)).containsExactly(0.5f, 1.5f, 1f, 0f, 1.25f, 0f);
        assertThat(frames.get(0).readings().move[0]).isEqualTo(0.05f);
    }

    @Test
    void aFrameHoldsEachParticlesLastStateAndNoLaterOne() {
        List<Reading> staggered = walks(40).stream()
                .filter(reading -> reading.id() != 2 || reading.time() < 10)
                .map(reading -> new Reading(
                        reading.time() + reading.id() / 4.0, reading.id(), reading.label(), reading.state()))
                .toList();

        for (Frame.Listed frame : Systems.frames(LINE, staggered)) {
            Map<Long, Reading> last = new HashMap<>();
            staggered.stream()
                    .filter(reading -> reading.time() <= frame.time() && frame.time() - reading.time() <= 4.5)
                    .forEach(reading -> last.put(reading.id(), reading));
            assertThat(Arrays.copyOf(frame.present().state, frame.present().size()))
                    .containsExactlyInAnyOrder(last.values().stream()
                            .mapToDouble(reading -> reading.state()[0])
                            .toArray());
        }
    }

    @Test
    void everyReadingIsCountedOnceAndOnlyTheAcceptedChangeTheSums() {
        List<Reading> clean = walks(600);
        List<Reading> dirty = new ArrayList<>(clean);
        Reading recent = clean.get(1500);
        dirty.addAll(
                1503,
                List.of(
                        recent,
                        recent.withState(99),
                        clean.get(0),
                        new Reading(500, 7, 40, 0),
                        new Reading(500, 1, 1.5, 0),
                        new Reading(Double.NaN, 1, 1, 0)));

        Snapshot snapshot = Systems.sums(LINE, dirty, 100);

        assertThat(snapshot.counts().of(Fate.ACCEPTED)).isEqualTo(1800);
        for (Fate fate : List.of(
                Fate.DUPLICATE, Fate.CONFLICTING, Fate.LATE, Fate.LABEL_OUTSIDE, Fate.LABEL_MOVED, Fate.NOT_FINITE)) {
            assertThat(snapshot.counts().of(fate)).as(fate.name()).isEqualTo(1);
        }
        assertThat(snapshot.history().orElseThrow().totals())
                .isEqualTo(
                        Systems.sums(LINE, clean, 100).history().orElseThrow().totals());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void disorderAndRepeatsWithinTheLatenessChangeNothing(long seed) {
        Random random = new Random(seed);
        List<Reading> clean = walks(900);
        // The first readings settle the layout, and are left as they are.
        int opening = 1200;
        List<Map.Entry<Double, Reading>> delayed = new ArrayList<>();
        for (Reading reading : clean.subList(opening, clean.size())) {
            for (int copies = random.nextInt(4) == 0 ? 2 : 1; copies > 0; copies--) {
                delayed.add(Map.entry(reading.time() + 2.4 * random.nextDouble(), reading));
            }
        }
        List<Reading> arrived = Stream.concat(
                        clean.stream().limit(opening),
                        delayed.stream().sorted(Map.Entry.comparingByKey()).map(Map.Entry::getValue))
                .toList();

        Snapshot snapshot = Systems.sums(LINE, arrived, 1 + random.nextInt(50));

        assertThat(snapshot.counts().of(Fate.DUPLICATE)).isEqualTo(arrived.size() - clean.size());
        assertThat(snapshot.counts().of(Fate.ACCEPTED)).isEqualTo(clean.size());
        assertThat(snapshot.history().orElseThrow().totals())
                .isEqualTo(
                        Systems.sums(LINE, clean, 5000).history().orElseThrow().totals());
    }

    @Test
    void faultCodesAreSetAsideEvenFirstOrInARow() {
        List<Reading> readings = walks(600);
        for (int at : new int[] {0, 901, 1202, 1205, 1208}) {
            readings.set(at, readings.get(at).withState(-9999));
        }

        assertThat(Systems.sums(LINE, readings, 64).counts().of(Fate.SET_ASIDE)).isEqualTo(5);
        assertThat(Systems.frames(LINE, readings))
                .allMatch(frame -> frame.moments().get(0).range().low() > -1000);
    }

    @Test
    void aRealJumpCostsOneReadingAndMakesNoStep() {
        List<Reading> readings = walks(600).stream()
                .map(reading -> reading.id() == 1 && reading.time() >= 400
                        ? reading.withState(reading.state()[0] + 40)
                        : reading)
                .toList();

        assertThat(Systems.sums(LINE, readings, 64).counts().of(Fate.SET_ASIDE)).isEqualTo(1);
        assertThat(durations(Systems.frames(LINE, readings), 1).stream().filter(duration -> duration > 0))
                .hasSize(597);
    }
}
