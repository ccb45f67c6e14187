package graphon.numerics.intake;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Particles that are followed in columns, against the same one by one. */
class CohortTest {
    private static final int PARTICLES = 150;
    private static final int STEPS = 450;

    /** Random walks, in which now and then one is not read, stands still for a while, leaps or is wild. */
    private static List<Reading> flawedWalks(long seed) {
        Random random = new Random(seed);
        double[] states = new double[PARTICLES];
        int[] stillUntil = new int[PARTICLES];
        List<Reading> readings = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            for (int id = 0; id < PARTICLES; id++) {
                int flaw = step < 12 ? -1 : random.nextInt(400);
                stillUntil[id] = flaw == 0 ? step + random.nextInt(20) : stillUntil[id];
                states[id] += step < stillUntil[id] ? 0 : 0.1 * random.nextGaussian() + (flaw == 1 ? 0.8 : 0);
                if (flaw != 2) {
                    readings.add(new Reading(0.1 * step, id, id, states[id] + (flaw == 3 ? 3 : 0)));
                }
            }
        }
        return readings;
    }

    /** A cohort of many is also saved and made again after every batch. */
    private static Observations steps(Model model, List<Reading> readings, int cohortSize) {
        Intake intake = new Intake(model, cohortSize);
        Map<Integer, Cohort> cohorts = new HashMap<>();
        List<Rank> ranks = new ArrayList<>();
        for (int from = 0; from < readings.size(); from += 5000) {
            List<Reading> batch = readings.subList(from, Math.min(readings.size(), from + 5000));
            for (Round round : intake.accept(Systems.batch(batch)).rounds()) {
                for (Arrivals share : round.arrivals()) {
                    Cohort cohort = cohorts.getOrDefault(share.cohort(), new Cohort(round.layout(), cohortSize));
                    ranks.addAll(cohort.observe(share).ranks());
                    cohorts.put(
                            share.cohort(),
                            cohortSize == 1 ? cohort : Cohort.restored(round.layout(), cohortSize, cohort.save()));
                }
            }
        }
        ranks.sort(Rank.ORDER);
        return Observations.of(ranks, 1);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "3, 7"})
    void theStepsAreTheSameToTheLastBit(long seed, double period) {
        Model model = period > 0 ? Model.on(Topology.LINE).withStatePeriod(period) : Model.on(Topology.LINE);
        List<Reading> readings = flawedWalks(seed);

        Observations alone = steps(model, readings, 1);
        Observations together = steps(model, readings, PARTICLES);

        assertThat(IntStream.range(0, alone.size()).filter(at -> alone.weight[at] == 0))
                .isNotEmpty();
        assertThat(alone.size()).isBetween((int) (0.97 * readings.size()), readings.size() - PARTICLES);
        assertThat(together)
                .usingRecursiveComparison()
                .withEqualsForType(Arrays::equals, float[].class)
                .withEqualsForType(Arrays::equals, double[].class)
                .withEqualsForType(Arrays::equals, int[].class)
                .isEqualTo(alone);
    }
}
