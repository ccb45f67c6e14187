package graphon.numerics.sums;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import graphon.numerics.Curve;
import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.changes.Ladder;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.fold.Epoch;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.kernel.Slice;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunningSumsTest {
    @Test
    void aLongRunKeepsBoundedSumsAndLosesNoReadingAsItsRangeGrows() {
        Systems system = Systems.sensors();
        system.particles = 8;
        system.steps = 12_000;
        system.external = x -> 0.5;
        List<Reading> readings = system.readings(1);

        History history = system.sums(readings).history().orElseThrow();

        assertThat(history.newest().orElseThrow().moments().get(0).mean()).isGreaterThan(50);
        assertThat(history.epochs().size()).isBetween(RunningSums.EPOCHS, RunningSums.EPOCHS + 1);
        assertThat(history.slices().size()).isBetween(Slices.CELLS, Slices.CELLS + 16);
        assertThat(history.totals().count()).isEqualTo(8 * 12_000);
        double binned = 0;
        for (Slice slice : history.slices()) {
            for (int entry = 0; entry < slice.states().size(); entry++) {
                binned += slice.states().value()[2 * entry];
            }
        }
        assertThat(binned).isCloseTo(readings.size(), withinPercentage(0.01));
    }

    /** A run of eight sensors, whose sums have had its first third. */
    private record Begun(Model model, SequentialSums sums, Readings rest) {
        static Begun of(int steps) {
            Systems system = Systems.sensors();
            system.particles = 8;
            system.steps = steps;
            List<Reading> readings = system.readings(3);
            int third = readings.size() / 3;
            SequentialSums sums = new SequentialSums(system.model());
            sums.add(Systems.batch(readings.subList(0, third)));
            return new Begun(system.model(), sums, Systems.batch(readings.subList(third, readings.size())));
        }
    }

    @Test
    void aSnapshotStaysAsItWasWhileItsEpochsMergeOn() {
        Begun run = Begun.of(12_000);
        SequentialSums sums = run.sums();
        List<Epoch> early = sums.snapshot().history().orElseThrow().epochs();
        Supplier<List<Double>> squares =
                () -> early.stream().map(epoch -> epoch.all().plain().corner()).toList();
        List<Double> before = squares.get();

        sums.add(run.rest());

        assertThat(sums.snapshot().history().orElseThrow().epochs())
                .noneMatch(epoch -> epoch.span().equals(early.getFirst().span()));
        assertThat(squares.get()).isEqualTo(before);
    }

    @Test
    void aCheckpointKeepsTheSpanThatWasOpenWhoeverGoesOnFromIt() {
        Begun run = Begun.of(2700);
        Checkpoint checkpoint = run.sums().checkpoint();
        Epoch open = checkpoint.sums().orElseThrow().detector().open().orElseThrow();

        run.sums().add(run.rest());
        new SequentialSums(run.model(), checkpoint).add(run.rest());

        List<Ladder.Rung<Epoch>> rungs = checkpoint.sums().orElseThrow().epochs();
        assertThat(rungs).hasSizeGreaterThan(1);
        assertThat(Stream.concat(Stream.of(open), rungs.stream().map(Ladder.Rung::sums)))
                .allSatisfy(epoch -> assertThat(epoch.all().plain().corner())
                        .isCloseTo(epoch.totals().squares(), withinPercentage(0.01)));
    }

    @Test
    void askingChangesNothing() {
        Systems system = Systems.sensors();
        system.steps = 1500;
        List<Reading> readings = system.readings(2);
        SequentialSums watched = new SequentialSums(system.model());
        for (int from = 0; from < readings.size(); from += 5003) {
            watched.add(Systems.batch(readings.subList(from, Math.min(readings.size(), from + 5003))));
            assertThat(watched.snapshot().counts().of(Fate.ACCEPTED)).isEqualTo(Math.min(readings.size(), from + 5003));
        }
        watched.flush();

        Curve found = new Estimator(watched.snapshot())
                .answer(Question.COUPLING)
                .findings()
                .orElseThrow()
                .fit()
                .coupling()
                .graphon()
                .curve();

        assertThat(found.value())
                .isEqualTo(system.estimate(readings)
                        .findings()
                        .orElseThrow()
                        .fit()
                        .coupling()
                        .graphon()
                        .curve()
                        .value());
    }
}
