package graphon.numerics.forms;

import graphon.numerics.Matrices;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.fold.EdgeSums;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;

/**
 * Holds g(|u - v|) against a directed g(u - v) and a general symmetric G(u, v), by their evidence in the edge sums. Real
 * data always depart a little, so another form is preferred only if its gain is sure and its graphon differs by a large
 * part. A quick score test comes first, and settles most records.
 */
public final class FormTest {

    private static final double SURE = 15;

    /** A relative distance between two graphons. */
    private static final double LARGE = 0.3;

    private static final int SCREEN_BLOCKS = 6;
    private static final double SCREEN = 3.5;

    private final EdgeLikelihood edges;
    private final Families families;
    private final List<List<double[][]>> ofLag;
    private final Grid grid;
    private double[] force;
    private EdgeLikelihood.Rows rows;

    /** The noise is taken to be {@code dispersion} times the model's. */
    public FormTest(EdgeSums sums, double[] labels, double dispersion) {
        edges = new EdgeLikelihood(sums, labels, dispersion);
        families = new Families(edges);
        ofLag = join(List.of(families.constant()), families.byLag(0));
        grid = sums.grid();
        force = grid.layout().wrap().wraps() ? new double[] {-1, 0, 0} : new double[] {-0.3, -1, 0};
        rows = edges.rows(force);
    }

    /**
     * A sure and large departure from g(|u - v|).
     *
     * @param decisive whether the other form should be the answer
     */
    public record Departure(EdgeFit fit, boolean decisive) {}

    /**
     * Where the particles' noise is shared, the edge sums, which are not corrected for it, overstate departures. There a
     * short-range coupling that merely varies in strength, or a vague fit, does not displace the curve by lag.
     */
    public Optional<Departure> departure(boolean sharedNoise) {
        if (edges.size() < 4) {
            return Optional.empty();
        }
        GroupFit byLag = withForce(this::byLag);
        if (!looksOff(byLag.weights())) {
            return Optional.empty();
        }
        GroupFit directed = directed();
        GroupFit general = general();
        boolean oneWay = directed.logEvidence() > general.logEvidence();
        GroupFit other = withForce(oneWay ? this::directed : this::general);
        GroupFit refitted = byLag();
        double gain = other.logEvidence() - Math.max(byLag.logEvidence(), refitted.logEvidence());
        if (!(gain > SURE && distance(refitted, other) > LARGE)) {
            return Optional.empty();
        }
        EdgeFit fit = result(other, oneWay);

        return Optional.of(
                new Departure(fit, !sharedNoise || (fit.vagueness() < LARGE && distance(varying(), other) > LARGE)));
    }

    /**
     * In L² over pairs of particles, relative to the second. Those with next to no steps are left out: a copying sensor hides
     * its own state, which looks like a gap in the coupling.
     */
    private double distance(GroupFit one, GroupFit other) {
        double[][] from = one.weights();
        double[][] to = other.weights();
        return Math.sqrt(edges.overPairs((p, q) -> edges.haveSteps(p, q) ? Math.pow(to[p][q] - from[p][q], 2) : 0)
                / edges.overPairs((p, q) -> edges.haveSteps(p, q) ? to[p][q] * to[p][q] : 0));
    }

    private GroupFit varying() {
        return GroupFit.of(join(ofLag, families.ridges()), rows);
    }

    public EdgeFit anySymmetric() {
        return result(withForce(this::general), false);
    }

    private GroupFit byLag() {
        return GroupFit.of(ofLag, rows);
    }

    private GroupFit directed() {
        return GroupFit.of(join(join(List.of(families.constant()), families.byLag(1)), families.byLag(-1)), rows);
    }

    private GroupFit general() {
        List<List<double[][]>> base = join(ofLag, families.smooth());
        EdgeLikelihood.Rows now = rows;
        ForkJoinTask<GroupFit> meanwhile = ForkJoinTask.adapt(() -> GroupFit.of(join(base, families.ridges()), now))
                .fork();
        int[] starts = Communities.find(rows);
        GroupFit blocks = GroupFit.of(join(base, List.of(families.blocks(starts))), rows);
        GroupFit smooth = meanwhile.join();
        return blocks.logEvidence() - Communities.priceOfCuts(starts) > smooth.logEvidence() ? blocks : smooth;
    }

    /** Fits G, then the force to that G, then G again. */
    private GroupFit withForce(Supplier<GroupFit> fitting) {
        SimpleMatrix both = edges.onForce(fitting.get().weights());
        SimpleMatrix f = EdgeFit.forceCovariance(both).mult(both.cols(PlainForces.COUNT, PlainForces.COUNT + 1));
        if (f.normF() > 0) {
            force = Matrices.entries(f.divide(f.normF()));
            rows = edges.rows(force);
        }
        return fitting.get();
    }

    /** Whether the residual pulls on any coarse block, or on the direction of any lag, by more than chance would. */
    private boolean looksOff(double[][] weights) {
        int size = edges.size();
        List<double[][]> probes = new ArrayList<>(families.blocks(IntStream.rangeClosed(0, SCREEN_BLOCKS)
                .map(k -> k * size / SCREEN_BLOCKS)
                .toArray()));
        for (double range : new double[] {0.02, 0.08, 0.3}) {
            probes.add(edges.tabulate((u, v) ->
                    Math.signum(edges.axis.offset(v, u)) * Math.exp(-Math.abs(edges.axis.offset(v, u)) / range)));
        }
        probes.add(weights);
        SimpleMatrix both = rows.restrictedTo(probes);
        int fitted = probes.size() - 1;
        return IntStream.range(0, fitted)
                .anyMatch(k ->
                        Math.abs(both.get(k, fitted + 1) - both.get(k, fitted)) > SCREEN * Math.sqrt(both.get(k, k)));
    }

    private EdgeFit result(GroupFit fit, boolean directed) {
        return EdgeFit.of(edges, fit, force, grid, directed);
    }

    private static List<List<double[][]>> join(List<List<double[][]>> some, List<List<double[][]>> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }
}
