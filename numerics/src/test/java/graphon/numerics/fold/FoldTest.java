package graphon.numerics.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Matrices;
import graphon.numerics.Systems;
import graphon.numerics.Systems.Reading;
import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Framer;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FoldTest {
    /** The pair loop reads the force's splines from a table. */
    private static final double TABLE_ERROR = 5e-4;

    /** {@code steps} are the frames' readings, one by one. */
    private record Run(Grid grid, List<Frame> frames, List<Observations> steps) {
        static Run of(Systems system) {
            List<Reading> readings = system.readings(3);
            List<Epoch> epochs = system.sums(readings).history().orElseThrow().epochs();
            Grid grid = epochs.getLast().grid();
            Intake intake = new Intake(system.model().withLateness(0), Integer.MAX_VALUE);
            Cohort cohort = new Cohort(grid.layout(), Integer.MAX_VALUE);
            List<Observations> steps = Stream.of(intake.accept(Systems.batch(readings)), intake.flush())
                    .flatMap(admission -> admission.rounds().stream())
                    .flatMap(round -> round.arrivals().stream())
                    .flatMap(arrivals -> cohort.observe(arrivals).ranks().stream())
                    .collect(Collectors.groupingBy(Rank::time, TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(ranks -> Observations.of(ranks, system.dimension))
                    .toList();
            Framer.Needs everyPair = new Framer.Needs() {
                @Override
                public double reach(List<Moments> moments) {
                    return grid.force().reach();
                }

                @Override
                public boolean wantsPairs() {
                    return true;
                }
            };
            return new Run(grid, Systems.frames(system.model(), readings, everyPair), steps);
        }

        Epoch fold(int from, int to) {
            return Fold.of(new Block(
                    grid,
                    List.of(new Block.Stretch(frames.subList(0, from), frames.subList(from, to))),
                    from,
                    1,
                    false,
                    1,
                    false));
        }

        /** The row as the method defines it, with no table, mesh or float. */
        double[] row(Observations all, int at, int axis) {
            int d = all.dimension;
            double[] state = Arrays.copyOfRange(all.state, at * d, (at + 1) * d);
            SimpleMatrix pairs =
                    new SimpleMatrix(grid.lag().count(), grid.force().count());
            for (int j = 0; j < all.size(); j++) {
                int other = j;
                double[] z = IntStream.range(0, d)
                        .mapToDouble(k -> state[k] - all.state[other * d + k])
                        .toArray();
                double distance = Math.sqrt(Matrices.dot(z, z));
                double[] forces = grid.force().values(d == 1 ? z[0] : distance);
                double[] lags = grid.lag().values(all.place[at] - all.place[j]);
                double along = d == 1 ? 1 : distance == 0 ? 0 : z[axis] / distance;
                for (int k = 0; k < lags.length * forces.length; k++) {
                    Matrices.entries(pairs)[k] += along * lags[k / forces.length] * forces[k % forces.length];
                }
            }
            SimpleMatrix free = Matrices.column(grid.free().labelSplines().values(all.place[at]))
                    .kron(Matrices.column(grid.free().fields(state, axis)));
            double rate = all.move[at * d + axis] / grid.layout().move();
            return Matrices.entries(Matrices.column(Matrices.entries(pairs)).concatRows(free, Matrices.column(rate)));
        }

        /** Σ w r rᵀ and Σ w r (r - r')ᵀ. */
        List<SimpleMatrix> naive() {
            List<double[]> weighted = new ArrayList<>();
            List<double[]> rows = new ArrayList<>();
            List<double[]> changes = new ArrayList<>();
            int perFrame = steps.get(0).size() * grid.layout().dimension();
            for (Observations frame : steps.subList(0, steps.size() - 1)) {
                for (int k = 0; k < perFrame; k++) {
                    int at = k / grid.layout().dimension();
                    double[] row = row(frame, at, k % grid.layout().dimension());
                    double[] change = row.clone();
                    if (rows.size() >= perFrame) {
                        Matrices.addScaled(change, -1, rows.get(rows.size() - perFrame));
                    }
                    weighted.add(Arrays.stream(row)
                            .map(value -> value * frame.weight[at])
                            .toArray());
                    rows.add(row);
                    changes.add(change);
                }
            }
            SimpleMatrix left = new SimpleMatrix(weighted.toArray(double[][]::new));
            return Stream.of(rows, changes)
                    .map(right -> Matrices.transposedTimes(left, new SimpleMatrix(right.toArray(double[][]::new))))
                    .toList();
        }
    }

    /** The largest difference, each entry measured against its row's and column's size. */
    private static double difference(Sums found, SimpleMatrix expected, SimpleMatrix size) {
        SimpleMatrix difference = Sums.total(List.of(found)).minus(expected);
        SimpleMatrix scale = Matrices.diagonal(size, 1e-2).diag().elementPower(-0.5);
        return difference.elementMult(scale.mult(scale.transpose())).elementMaxAbs();
    }

    @ParameterizedTest
    @CsvSource({"1, LINE, 0", "1, RING, 3", "2, LINE, 0", "3, RING, 0"})
    void fewParticlesGiveTheNaiveSums(int dimension, Topology topology, double period) {
        Systems system = Systems.sensors();
        system.steps = 30;
        system.dimension = dimension;
        system.topology = topology;
        system.period = period;
        Run run = Run.of(system);

        RowSums sums = run.fold(0, run.frames.size()).all();

        List<SimpleMatrix> naive = run.naive();
        assertThat(difference(sums.plain(), naive.get(0), naive.get(0))).isLessThan(TABLE_ERROR);
        assertThat(difference(sums.lagged(), naive.get(1), naive.get(0))).isLessThan(TABLE_ERROR);
    }

    @ParameterizedTest
    @CsvSource({"1, LINE", "1, RING", "2, LINE"})
    void theMeshGivesTheNaiveSumsForASmoothCoupling(int dimension, Topology topology) {
        Systems system = Systems.crowd(Layout.FEW + 50);
        system.steps = 3;
        system.dimension = dimension;
        system.topology = topology;
        Run run = Run.of(system);
        SimpleMatrix g = Matrices.column(Arrays.stream(run.grid.lag().nodes())
                .map(lag -> Math.exp(-20 * lag * lag))
                .toArray());
        SimpleMatrix c = g.kron(run.grid.force().plainShapes().cols(1, 2))
                .divide(system.particles / 20.0)
                .concatRows(SimpleMatrix.filled(run.grid.free().count(), 1, 0.1), Matrices.column(1));

        RowSums sums = run.fold(0, run.frames.size()).all();

        List<SimpleMatrix> naive = run.naive();
        SimpleMatrix drift = c.copy();
        drift.set(run.grid.unknowns(), 0);
        double size = Matrices.quadratic(naive.get(0), drift);
        for (SimpleMatrix other : List.of(drift, c)) {
            assertThat(sums.plain().transposedTimes(other).dot(drift))
                    .isCloseTo(other.dot(naive.get(0).mult(drift)), within(0.04 * size));
            assertThat(sums.lagged().transposedTimes(other).dot(drift))
                    .isCloseTo(other.dot(naive.get(1).mult(drift)), within(0.04 * size));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {24, 500})
    void mergedEpochsEqualASinglePass(int particles) {
        Systems system = Systems.crowd(particles);
        system.steps = 12;
        Run run = Run.of(system);

        Epoch merged = run.fold(0, 5).merge(run.fold(5, 13));

        Epoch whole = run.fold(0, 13);
        SimpleMatrix size = Sums.total(List.of(whole.all().plain()));
        for (Function<Epoch, Sums> part : List.<Function<Epoch, Sums>>of(
                e -> e.all().plain(),
                e -> e.all().lagged(),
                e -> e.between().plain(),
                e -> e.between().lagged())) {
            assertThat(difference(part.apply(merged), Sums.total(List.of(part.apply(whole))), size))
                    .isLessThan(1e-5);
        }
        assertThat(merged.span()).isEqualTo(whole.span());
    }

    @Test
    void sumsOfAnotherSystemAreRefused() {
        Systems system = Systems.sensors();
        system.steps = 10;
        Epoch first = Run.of(system).fold(0, 5);
        system.particles = 12;
        Epoch other = Run.of(system).fold(0, 5);

        assertThatThrownBy(() -> first.merge(other)).hasMessageContainingAll("particles=24", "particles=12");
    }
}
