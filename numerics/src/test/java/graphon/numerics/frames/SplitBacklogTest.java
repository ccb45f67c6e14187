package graphon.numerics.frames;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Interval;
import graphon.numerics.Systems;
import graphon.numerics.intake.Arrivals;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Parcel;
import graphon.numerics.intake.Round;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A crowd's readings, sent in parcels to three backlogs, against the same in one. */
class SplitBacklogTest {
    private static final int COHORT = 70;
    private static final int PARTS = 3;

    private static final class Part {
        final Map<Integer, Cohort> cohorts = new HashMap<>();
        final BitSet met = new BitSet();
        final Backlog backlog;

        Part(List<Round> rounds, IntPredicate own) {
            Layout layout = rounds.get(0).layout();
            backlog = LocalBacklog.MAKER.make(
                    layout, 0, Framer.Saved.empty(layout).backlog());
            for (Round round : rounds) {
                List<Arrivals> part = round.arrivals().stream()
                        .filter(arrivals -> own.test(arrivals.cohort()))
                        .toList();
                backlog.add(Parcel.of(round, part, met).round().arrivals().stream()
                        .map(arrivals -> cohorts.computeIfAbsent(
                                        arrivals.cohort(), number -> new Cohort(layout, COHORT))
                                .observe(arrivals))
                        .toList());
            }
        }
    }

    private static Map<Integer, float[]> byKey(SparseSums sums) {
        return IntStream.range(0, sums.size())
                .boxed()
                .collect(Collectors.toMap(
                        entry -> sums.key()[entry],
                        entry -> Arrays.copyOfRange(sums.value(), entry * sums.width(), (entry + 1) * sums.width())));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theDistancesAreThoseOfTheStatesOneByOne(int dimension) {
        Systems system = Systems.crowd(900);
        system.steps = 6;
        system.dimension = dimension;
        List<Round> rounds = new Intake(system.model(), COHORT)
                .accept(Systems.batch(system.readings(1)))
                .rounds();
        Backlog backlog = new Part(rounds, cohort -> true).backlog;
        double[] mean = backlog.close(0, 0).mean();
        double[] states = Observations.of(backlog.list().readings(), dimension).state;
        assertThat(states).hasSize(900 * dimension);
        for (double most : new double[] {0, 0.2, 50}) {
            double[] naive = new double[dimension];
            for (int k = 0; k < states.length; k++) {
                naive[k % dimension] += Math.min(most, Math.abs(states[k] - mean[k % dimension]));
            }
            double[] cap = new double[dimension];
            Arrays.fill(cap, most);
            assertThat(backlog.distances(mean, cap)).containsExactly(naive, within(1e-4));
        }
    }

    @Test
    void thePartsSumsAddUpToThoseOfTheWhole() {
        Systems system = Systems.crowd(900);
        system.steps = 8;
        Random random = new Random(5);
        List<Systems.Reading> readings = system.readings(1).stream()
                .filter(reading -> reading.time() == 0 || random.nextInt(10) > 0)
                .toList();
        Intake intake = new Intake(system.model(), COHORT);
        List<Round> rounds = new ArrayList<>();
        for (int from = 0; from < readings.size(); from += 500) {
            rounds.addAll(intake.accept(Systems.batch(readings.subList(from, Math.min(readings.size(), from + 500))))
                    .rounds());
        }
        rounds.addAll(intake.flush().rounds());
        Layout layout = rounds.get(0).layout();
        Backlog whole = new Part(rounds, cohort -> true).backlog;
        List<Backlog> parts = IntStream.range(0, PARTS)
                .mapToObj(part -> new Part(rounds, cohort -> cohort % PARTS == part).backlog)
                .toList();

        double steps = 0;
        for (double next = 0; Double.isFinite(next); ) {
            double time = next;
            Roll roll = whole.close(time, time);
            assertThat(parts.stream()
                            .map(part -> part.close(time, time))
                            .reduce(Roll::plus)
                            .orElseThrow())
                    .usingRecursiveComparison()
                    .withEqualsForFields((double[] a, double[] b) -> Math.abs(a[0] - b[0]) < 1e-12, "mean")
                    .isEqualTo(roll);
            Moments moments = new Moments(new Interval(roll.low()[0], roll.high()[0]), roll.mean()[0], 1);
            Mesh mesh = Mesh.over(List.of(moments), layout, 4);
            Bins.Plan plan = new Bins.Plan(time, moments, mesh, Optional.of(mesh));
            Bins expected = whole.bin(plan);
            Bins added = parts.stream()
                    .map(part -> part.bin(plan))
                    .reduce((a, b) -> a.plus(b, layout))
                    .orElseThrow();

            assertThat(Arrays.stream(CellSums.mass(added.cells(), mesh)).sum()).isCloseTo(roll.present(), within(1e-3));
            for (Function<Bins, SparseSums> sums : List.<Function<Bins, SparseSums>>of(Bins::cells, Bins::pairs)) {
                Map<Integer, float[]> found = byKey(sums.apply(added));
                assertThat(found).hasSize(sums.apply(expected).size());
                byKey(sums.apply(expected))
                        .forEach((key, values) -> assertThat(found.get(key)).containsExactly(values, within(1e-4f)));
            }
            assertThat(added.slice().states().value())
                    .containsExactly(expected.slice().states().value(), within(1e-5f));
            assertThat(added.steps().totals(1).sharedLagged())
                    .isCloseTo(expected.steps().totals(1).sharedLagged(), within(1e-9));
            steps += added.steps().own().count();
            next = roll.next();
        }
        assertThat(steps).isGreaterThan(0.99 * (readings.size() - 900));
    }
}
