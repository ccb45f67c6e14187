package graphon.numerics.frames;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Interval;
import graphon.numerics.Systems;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Round;
import graphon.numerics.kernel.Histogram;
import graphon.numerics.kernel.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** A crowd's first frame, on grids so narrow that many of its states lie outside them. */
class BinsTest {
    private static final int PARTICLES = 900;

    private final Layout layout;
    private final List<Rank> ranks;
    private final Observations readings;
    private final Bins.Plan plan;

    BinsTest() {
        Systems system = Systems.crowd(PARTICLES);
        system.steps = 6;
        Intake intake = new Intake(system.model(), PARTICLES);
        List<Round> rounds = intake.accept(Systems.batch(system.readings(1))).rounds();
        layout = rounds.getFirst().layout();
        Cohort cohort = new Cohort(layout, PARTICLES);
        ranks = rounds.stream()
                .flatMap(round -> round.arrivals().stream())
                .flatMap(arrivals -> cohort.observe(arrivals).ranks().stream())
                .filter(rank -> rank.time() == 0)
                .toList();
        readings = Observations.of(ranks, 1);
        Moments moments = new Moments(new Interval(-9, 9), 0, 0.05);
        Mesh mesh = Mesh.over(List.of(moments), layout, 4);
        plan = new Bins.Plan(0, moments, mesh, Optional.of(mesh));
    }

    private Bins bins(Executor helper) {
        return Bins.of(ranks, List.of(), plan, layout, helper);
    }

    @Test
    void theMassIsThatOfTheStatesOneByOne() {
        assertThat(readings.size()).isEqualTo(PARTICLES);
        assertThat(CellSums.mass(bins(Runnable::run).cells(), plan.mesh()))
                .containsExactly(plan.mesh().bin(readings), within(1e-5));
    }

    @Test
    void theSliceHoldsEachStateOnItsLatticeWithItsOwnMove() {
        Histogram sums = bins(Runnable::run).slice().states();
        Lattice lattice = sums.lattices().getFirst();
        Interval range = new Interval(lattice.node(0), lattice.node(lattice.count() - 1));
        double[] naive = new double[2];
        for (int at = 0; at < PARTICLES; at++) {
            if (range.contains(readings.state[at])) {
                naive[0]++;
                naive[1] += readings.state[at] * readings.move[at];
            }
        }
        double[] found = new double[2];
        for (int entry = 0; entry < sums.size(); entry++) {
            found[0] += sums.value()[2 * entry];
            found[1] += lattice.node(sums.node()[entry] % lattice.count()) * sums.value()[2 * entry + 1];
        }

        assertThat(naive[0]).isBetween(0.2 * PARTICLES, 0.95 * PARTICLES);
        assertThat(found).containsExactly(naive, within(1e-4));
    }

    @Test
    void theSumsAreTheSameWhetherAHelperIsPromptOrBusy() {
        List<Runnable> waiting = new ArrayList<>();
        Bins alone = bins(waiting::add);

        assertThat(waiting).hasSize(1);
        assertThat(alone.cells().size()).isPositive();
        assertThat(bins(task -> new Thread(task).start()))
                .usingRecursiveComparison()
                .isEqualTo(alone);
    }
}
