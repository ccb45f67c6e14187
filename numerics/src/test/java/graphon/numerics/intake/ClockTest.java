package graphon.numerics.intake;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.Interval;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClockTest {
    private static final Layout FOUR = new Layout(
            new LabelAxis(0, 3, false, 1), Form.LAG, new Wrap(0), 4, 1, 0, 3, 1, List.of(new Interval(-1, 1)));

    /** The readings are pairs of a particle and a time. */
    private static double timeAfter(int... readings) {
        Clock clock = new Clock(FOUR, FOUR.particles(), new Counts.Tally());
        clock.start(new double[FOUR.particles()]);
        for (int at = 0; at < readings.length; at += 2) {
            Readings.Builder batch = new Readings.Builder(1, 1);
            batch.add(readings[at + 1], readings[at], readings[at], new double[1], 0);
            clock.passes(readings[at], batch.build(), 0);
        }
        return clock.now();
    }

    @Test
    void theTimeIsTheLatestThatAMajorityHasReached() {
        assertThat(timeAfter(0, 1, 1, 3)).isEqualTo(0);
        assertThat(timeAfter(0, 1, 1, 3, 2, 3)).isEqualTo(1);
    }

    @Test
    void aParticleThatVotesTwiceCountsOnceWithItsLaterTime() {
        assertThat(timeAfter(0, 1, 0, 2, 1, 3)).isEqualTo(0);
        assertThat(timeAfter(0, 1, 0, 2, 1, 3, 2, 3)).isEqualTo(2);
        assertThat(timeAfter(0, 2, 0, 1, 1, 3, 2, 3)).isEqualTo(2);
    }
}
