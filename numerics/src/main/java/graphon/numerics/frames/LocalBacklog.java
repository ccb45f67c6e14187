package graphon.numerics.frames;

import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * A backlog in this process. It keeps its ranks by time and then by particle, so sums are rounded alike for every cohort
 * size.
 */
public final class LocalBacklog implements Backlog {
    /** All on the caller's thread. */
    public static final Maker MAKER = helpedBy(Runnable::run);

    /** Fewer readings are binned before another thread has woken. */
    private static final int WORTH_HELP = 1 << 15;

    private final Layout layout;
    private final Executor helper;
    private final List<Rank> waiting;

    /** The present states that were read before the frame, and then its readings. */
    private List<Rank> framed;

    private int standing;
    private int present;

    /** How many of those waiting have gone into frames since the last were added. */
    private int taken;

    private boolean sorted;

    private LocalBacklog(Layout layout, Saved from, Executor helper) {
        this.layout = layout;
        this.helper = helper;
        waiting = new ArrayList<>(from.waiting().ranks());
        framed = new ArrayList<>(from.framed().ranks());
        framed.sort(Rank.ORDER);
    }

    /** Frames close one after another, so a crowd's binning would hold up the other cores. The sums are the same. */
    public static Maker helpedBy(Executor helper) {
        return (layout, lane, from) -> new LocalBacklog(layout, from, helper);
    }

    @Override
    public Saved save() {
        return Saved.of(waiting.subList(taken, waiting.size()), framed, layout.dimension());
    }

    @Override
    public void add(List<Observed> answers) {
        waiting.subList(0, taken).clear();
        taken = 0;
        // Where each of many cohorts gives a rank or two, this order leaves little to sort.
        addRanks(answers, 0, 1);
        addRanks(answers, 1, 2);
        addRanks(answers, 2, Integer.MAX_VALUE);
    }

    private void addRanks(List<Observed> answers, int from, int to) {
        for (Observed answer : answers) {
            for (int k = from; k < Math.min(to, answer.ranks().size()); k++) {
                Rank rank = answer.ranks().get(k);
                sorted &= waiting.isEmpty() || Rank.ORDER.compare(waiting.getLast(), rank) < 0;
                waiting.add(rank);
            }
        }
    }

    @Override
    public Roll close(double start, double end) {
        if (!sorted) {
            waiting.sort(Rank.ORDER);
            sorted = true;
        }
        List<Rank> earlier = framed;
        framed = new ArrayList<>(earlier.size());
        for (Rank rank : earlier) {
            if (rank.until() > start) {
                framed.add(rank);
            } else {
                rank.sheet().releaseRank();
            }
        }
        standing = framed.size();
        present = standing;
        int first = taken;
        while (oldest() <= end) {
            taken++;
        }
        for (Rank rank : Rank.joined(waiting.subList(first, taken))) {
            present += rank.time() == start ? 1 : 0;
            framed.add(rank);
        }
        return roll();
    }

    private double oldest() {
        return taken < waiting.size() ? waiting.get(taken).time() : Double.POSITIVE_INFINITY;
    }

    private Roll roll() {
        int dimension = layout.dimension();
        int states = Rank.total(framed);
        Roll roll = new Roll(
                Rank.total(readings()),
                Rank.total(framed.subList(0, present)),
                states,
                new double[dimension],
                new double[dimension],
                new double[dimension],
                oldest());
        Arrays.fill(roll.low(), Double.POSITIVE_INFINITY);
        Arrays.fill(roll.high(), Double.NEGATIVE_INFINITY);
        for (int axis = 0; axis < dimension && states > 0; axis++) {
            double origin = framed.get(0).sheet().state[framed.get(0).from() * dimension + axis];
            double sum = 0;
            for (Rank rank : framed) {
                sum = survey(rank, axis, origin, sum, roll);
            }
            roll.mean()[axis] = origin + sum / states;
        }
        return roll;
    }

    /** Widens the roll's range, and adds to a sum of the states less an origin. */
    private static double survey(Rank rank, int axis, double origin, double before, Roll roll) {
        Sheet sheet = rank.sheet();
        double low = roll.low()[axis];
        double high = roll.high()[axis];
        double sum = before;
        for (int k = rank.from(); k < rank.to(); k++) {
            double x = sheet.state[k * sheet.dimension + axis];
            low = x < low ? x : low;
            high = x > high ? x : high;
            sum += x - origin;
        }
        roll.low()[axis] = low;
        roll.high()[axis] = high;
        return sum;
    }

    @Override
    public double[] distances(double[] from, double[] cap) {
        double[] sums = new double[from.length];
        for (int axis = 0; axis < from.length; axis++) {
            long units = 0;
            for (Rank rank : framed) {
                units += distances(rank, axis, from[axis], Integer.MAX_VALUE / cap[axis]);
            }
            sums[axis] = cap[axis] / Integer.MAX_VALUE * units;
        }
        return sums;
    }

    private static long distances(Rank rank, int axis, double from, double scale) {
        Sheet sheet = rank.sheet();
        if (sheet.dimension == 1) {
            return distances(sheet.state, rank.from(), rank.to(), from, scale);
        }
        double[] along = new double[rank.size()];
        for (int k = 0; k < along.length; k++) {
            along[k] = sheet.state[(rank.from() + k) * sheet.dimension + axis];
        }
        return distances(along, 0, along.length, from, scale);
    }

    /** In whole units, which add up alike in any order and so can be vectorised. The cast is the cap. */
    private static long distances(double[] states, int first, int end, double from, double scale) {
        long sum = 0;
        for (int k = first; k < end; k++) {
            sum += (int) (Math.abs(states[k] - from) * scale);
        }
        return sum;
    }

    @Override
    public Listing list() {
        return new Listing(readings(), framed.subList(0, present));
    }

    @Override
    public Bins bin(Bins.Plan plan) {
        boolean large = Rank.total(framed) >= WORTH_HELP;
        return Bins.of(readings(), framed.subList(0, standing), plan, layout, large ? helper : Runnable::run);
    }

    private List<Rank> readings() {
        return framed.subList(standing, framed.size());
    }
}
