package graphon.numerics.frames;

import graphon.numerics.Interval;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Rank;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Closes one run's frames, each when no cohort can add to it. A frame opens at the oldest reading left. With few particles it
 * holds that instant alone, so each step sees its neighbours' latest states; with many it holds most of a sampling step, so
 * the cost of a frame is shared.
 */
public final class Framer {
    private static final double WIDTH_IN_STEPS = 0.75;

    /** What the fold will need of the next frame. */
    public interface Needs {
        /** How far the force's basis will reach, if the states lie so. */
        double reach(List<Moments> moments);

        /** Whether its steps are to be summed against their steps before. */
        boolean wantsPairs();
    }

    private final Layout layout;
    private final Backlog backlog;
    private final Copies copies = new Copies();

    /** By cohort: the time of the oldest reading that it still holds. */
    private final DoubleArrayList pending;

    private double oldest;
    private double settled = Double.NEGATIVE_INFINITY;
    private @Nullable Frame previous;

    public record Saved(double[] pending, Backlog.Saved backlog, Copies.Saved copies, Optional<Frame> previous) {
        public static Saved empty(Layout layout) {
            return new Saved(
                    new double[0],
                    Backlog.Saved.of(List.of(), List.of(), layout.dimension()),
                    new Copies().save(),
                    Optional.empty());
        }

        static Class<FramerVersion1> earlier() {
            return FramerVersion1.class;
        }
    }

    public Framer(Layout layout, int lane, Backlog.Maker backlogs, Saved from) {
        this.layout = layout;
        backlog = backlogs.make(layout, lane, from.backlog);
        pending = new DoubleArrayList(from.pending);
        oldest = Rank.oldest(from.backlog.waiting().ranks());
        copies.restore(from.copies);
        previous = from.previous.orElse(null);
    }

    public Saved save() {
        return new Saved(pending.toDoubleArray(), backlog.save(), copies.save(), Optional.ofNullable(previous));
    }

    /** Takes the cohorts' answers to one round. */
    public void add(List<Observed> answers, double watermark) {
        backlog.add(answers);
        for (Observed answer : answers) {
            while (pending.size() <= answer.cohort()) {
                pending.add(Double.POSITIVE_INFINITY);
            }
            pending.set(answer.cohort(), answer.pending());
            oldest = Math.min(oldest, answer.oldest());
        }
        settled = watermark;
        for (int cohort = 0; cohort < pending.size(); cohort++) {
            settled = Math.min(settled, pending.getDouble(cohort));
        }
    }

    /** Closes the next frame, if it is whole. */
    public Optional<Frame> next(Needs needs) {
        double start = oldest;
        boolean crowded = previous == null ? layout.particles() > Layout.FEW : previous.isCrowded();
        double end = crowded ? start + WIDTH_IN_STEPS * layout.step() : start;
        if (end >= settled) {
            return Optional.empty();
        }
        Roll roll = backlog.close(start, end);
        oldest = roll.next();
        // Once binned, a run stays so: the sums over pairs would need the states of the frames before.
        boolean binned = layout.dimension() == 1 && (roll.states() > Layout.FEW || previous instanceof Frame.Binned);
        previous = binned ? bin(start, roll, needs) : list(start, roll);
        return Optional.of(previous);
    }

    private List<Moments> moments(Roll roll) {
        double[] cap = new double[layout.dimension()];
        Arrays.setAll(cap, axis -> roll.high()[axis] - roll.low()[axis]);
        double[] plain = backlog.distances(roll.mean(), cap);
        for (int axis = 0; axis < cap.length; axis++) {
            cap[axis] = Moments.CAP * plain[axis] / roll.states();
        }
        double[] capped = backlog.distances(roll.mean(), cap);
        List<Moments> moments = new ArrayList<>(cap.length);
        for (int axis = 0; axis < cap.length; axis++) {
            moments.add(new Moments(
                    new Interval(roll.low()[axis], roll.high()[axis]),
                    roll.mean()[axis],
                    capped[axis] / roll.states()));
        }
        return moments;
    }

    private Frame bin(double start, Roll roll, Needs needs) {
        List<Moments> moments = moments(roll);
        double reach = needs.reach(moments);
        Mesh mesh = Mesh.over(moments, layout, reach);
        Optional<Mesh> before = !needs.wantsPairs()
                ? Optional.empty()
                : Optional.of(
                        switch (previous) {
                            case null -> mesh;
                            case Frame.Binned last -> last.plan().mesh();
                            case Frame.Listed last -> Mesh.over(last.moments(), layout, reach);
                        });
        Bins.Plan plan = new Bins.Plan(start, moments.get(0), mesh, before);
        return new Frame.Binned(plan, backlog.bin(plan), roll.readings(), roll.present());
    }

    private Frame list(double start, Roll roll) {
        Backlog.Listing ranks = backlog.list();
        Observations readings = Observations.of(ranks.readings(), layout.dimension());
        if (readings.size() <= Layout.FEW) {
            copies.silence(readings);
        }
        readings = previous instanceof Frame.Listed last ? readings.sharing(last.readings()) : readings;
        boolean together = roll.readings() == roll.states() && roll.present() == roll.states();
        return new Frame.Listed(
                start,
                readings,
                together ? readings : Observations.statesOf(ranks.present(), layout.dimension()),
                moments(roll));
    }
}
