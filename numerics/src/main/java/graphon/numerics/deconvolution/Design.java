package graphon.numerics.deconvolution;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.FreeBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.Splines;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;

/**
 * How the coefficients θ of a row's columns follow from the graphon g and the rest, (f, v, a):
 *
 * <pre>
 *   pair columns  g ⊗ f                     the force F = Σ f_m F_m
 *   free columns  (degree · g) ⊗ v + a      V(x) ∫ G(u, v) dv as the model has it, and any smooth departure a(u, x)
 * </pre>
 *
 * @param forces the coefficients in the force's splines of each F_m
 */
record Design(Profile profile, SimpleMatrix forces, ForceBasis force, FreeBasis free, SimpleMatrix degree) {
    static Design of(Profile profile, SimpleMatrix forces, Grid grid, Pairs pairs) {
        return new Design(
                profile,
                forces,
                grid.force(),
                grid.free(),
                pairs.degree(profile, grid.free().labelSplines()));
    }

    int lags() {
        return profile.count();
    }

    int forceCount() {
        return forces.getNumCols();
    }

    int pairs() {
        return lags() * force.count();
    }

    int unknowns() {
        return pairs() + free.count();
    }

    int rest() {
        return forceCount() + free.fields() + free.count();
    }

    /** ∂θ / ∂(f, v, a). */
    SimpleMatrix byRest(SimpleMatrix g) {
        SimpleMatrix jacobian = new SimpleMatrix(unknowns(), rest());
        jacobian.insertIntoThis(0, 0, g.kron(forces));
        jacobian.insertIntoThis(pairs(), forceCount(), degree.mult(g).kron(SimpleMatrix.identity(free.fields())));
        jacobian.insertIntoThis(pairs(), forceCount() + free.fields(), SimpleMatrix.identity(free.count()));
        return jacobian;
    }

    /** ∂θ / ∂g. */
    SimpleMatrix byProfile(SimpleMatrix rest) {
        SimpleMatrix external = rest.rows(forceCount(), forceCount() + free.fields());
        return SimpleMatrix.identity(lags())
                .kron(forces.mult(rest.rows(0, forceCount())))
                .concatRows(degree.kron(external));
    }

    /** Quadratic penalties on f: curvature, its change, and the part of F that is not odd. */
    List<SimpleMatrix> forcePenalties() {
        if (forceCount() == 1) {
            return List.of();
        }
        Splines splines = force.splines();
        List<SimpleMatrix> penalties = new ArrayList<>();
        if (force.wrap().wraps() && force.dimension() == 1) {
            // Beyond the first harmonic: ∫ (F'' + π² F)², on splines whose period is two.
            double[] points = new Interval(-1, 1).points(97);
            penalties.add(Matrices.gram(Matrices.rows(points, z -> splines.derivatives(z, 3))
                    .plus(Math.PI * Math.PI, Matrices.rows(points, z -> splines.derivatives(z, 1)))));
        } else {
            penalties.add(splines.roughness(3));
        }
        if (force.dimension() == 1) {
            double[] points = new Interval(0, 1).points(41);
            penalties.add(Matrices.gram(
                    Matrices.rows(points, splines::values).plus(Matrices.rows(points, z -> splines.values(-z)))));
        } else {
            penalties.add(Matrices.gram(Matrices.rows(new double[] {0}, z -> splines.derivatives(0.04, 2))));
        }
        return penalties.stream()
                .map(penalty -> Matrices.sandwich(forces, penalty))
                .toList();
    }

    /** Quadratic penalties on (v, a). */
    List<SimpleMatrix> freePenalties() {
        int fields = free.fields();
        int labels = free.labelSplines().count();
        SimpleMatrix curved = SimpleMatrix.identity(free.ranges().size())
                .kron(Matrices.embedded(free.stateSplines().roughness(2), 0, free.fieldsPerAxis()));
        SimpleMatrix size = SimpleMatrix.identity(fields);
        SimpleMatrix shared = SimpleMatrix.filled(labels, labels, 1.0 / labels);
        SimpleMatrix varying = SimpleMatrix.identity(labels).minus(shared);
        SimpleMatrix wavy = free.labelSplines().roughness(2);
        // V's size is left free: a prior that it is zero would push it into F, which can mimic it.
        Stream<SimpleMatrix> onExternal = Stream.of(Matrices.embedded(curved, 0, fields + free.count()));
        Stream<SimpleMatrix> onDeparture = Stream.of(
                        shared.kron(curved),
                        shared.kron(size),
                        varying.kron(size),
                        varying.kron(curved),
                        wavy.kron(size))
                .map(p -> Matrices.embedded(p, fields, fields + free.count()));
        return Stream.concat(onExternal, onDeparture).toList();
    }
}
