package graphon.numerics.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.numerics.Matrices;
import graphon.numerics.Systems;
import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Mesh;
import graphon.numerics.intake.Layout;
import graphon.numerics.sums.History;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PullsTest {
    private static final int LABELS = 3;

    /** The masses are anywhere, so also on the outermost nodes, which are not evenly spaced. */
    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "2, 3", "3, 0"})
    void everyNodeHasTheNaiveSum(int dimension, double period) {
        Systems system = Systems.crowd(Layout.FEW + 1);
        system.steps = 2;
        system.dimension = dimension;
        system.period = period;
        History history = system.sums(system.readings(1)).history().orElseThrow();
        Grid grid = history.epochs().get(0).grid();
        ForceBasis force = grid.force();
        Mesh mesh = MeshFold.meshOf(history.newest().orElseThrow(), grid);
        Random random = new Random(dimension);
        double[] binned = new double[LABELS * mesh.stateNodes];
        random.ints(20, 0, binned.length).forEach(node -> binned[node] += random.nextDouble());
        binned[0] = 1;
        binned[binned.length - 1] = 1;

        Pulls pulls = new Pulls(mesh, binned, force, force.splines()::add, force.count());

        double[] mass = mesh.sharpened(binned);
        double[] states = mesh.states();
        double[] direction = new double[dimension];
        double worst = 0;
        for (int target = 0; target < mesh.stateNodes; target++) {
            double[][][] naive = new double[LABELS][dimension][force.count()];
            for (int node = 0; node < mass.length; node++) {
                if (mass[node] != 0) {
                    double[] values = force.splines()
                            .values(force.argument(
                                    states, target * dimension, states, node % mesh.stateNodes * dimension, direction));
                    for (int axis = 0; axis < dimension; axis++) {
                        Matrices.addScaled(naive[node / mesh.stateNodes][axis], mass[node] * direction[axis], values);
                    }
                }
            }
            for (int label = 0; label < LABELS; label++) {
                double[] expected = Arrays.stream(naive[label])
                        .flatMapToDouble(Arrays::stream)
                        .toArray();
                int first = OuterSum.START + target % mesh.line() * expected.length;
                for (int k = 0; k < expected.length; k++) {
                    worst = Math.max(worst, Math.abs(pulls.onLine(target)[label][first + k] - expected[k]));
                }
            }
        }
        assertThat(worst).isCloseTo(0, within(1e-4));
    }
}
