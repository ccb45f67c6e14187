package graphon.numerics.frames;

import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Rank;
import java.util.List;

/**
 * One run's final readings, from when they leave their cohorts until no frame needs them. It gives a {@link Framer} sums
 * wherever sums will do, so the readings can stay where their particles live.
 */
public interface Backlog {
    /** Makes a run's backlog. */
    interface Maker {
        Backlog make(Layout layout, int lane, Saved from);
    }

    /** Each list is in order of time. */
    record Listing(List<Rank> readings, List<Rank> present) {}

    /** {@code framed} are the readings of closed frames that may still stand for their particles. */
    record Saved(Observations waiting, Observations framed) {
        public static Saved of(List<Rank> waiting, List<Rank> framed, int dimension) {
            return new Saved(Observations.of(waiting, dimension), Observations.of(framed, dimension));
        }
    }

    /** Takes the cohorts' answers to the next round. */
    void add(List<Observed> answers);

    /** Makes a frame of the readings from one time up to and at another. The calls below are about that frame. */
    Roll close(double start, double end);

    /** Along each axis, the summed distances of the states from a point, none counting for more than a finite cap. */
    double[] distances(double[] from, double[] cap);

    /** Good until the next frame closes. */
    Listing list();

    Bins bin(Bins.Plan plan);

    Saved save();
}
