package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Frame;
import graphon.numerics.intake.Observations;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Folds the frames of a stretch that have few particles. It goes particle by particle, since one particle's rows share
 * their lags and their zeros.
 *
 * <p>In noisy readings the row before is a running average of the particle's earlier rows. Any of them is a valid
 * instrument against reading error, but the last one's own error makes up most of the estimate's variance; the average
 * has a third as much.
 */
final class PairFold {
    private static final float NEWEST_SHARE = 0.3f;
    private static final int NONE = -1;

    /** Binned frames come after all the others of their run, so leaving them out moves none. */
    private final List<Frame.Listed> frames;

    private final int lead;
    private final List<FrameSums> sums;
    private final boolean averaged;
    private final PairRows pairs;
    private final float[][] rows;
    private final float[][] priorRows;
    private final double[] before;

    private PairFold(Grid grid, List<Frame> lead, List<FrameSums> sums, boolean averaged) {
        frames = Stream.concat(lead.stream(), sums.stream().map(each -> each.frame))
                .filter(Frame.Listed.class::isInstance)
                .map(Frame.Listed.class::cast)
                .toList();
        this.lead = lead.size();
        this.sums = sums;
        this.averaged = averaged;
        pairs = new PairRows(grid);
        rows = new float[grid.layout().dimension()][grid.columns()];
        priorRows = new float[rows.length][grid.columns()];
        before = new double[rows.length];
    }

    static void fold(Grid grid, List<Frame> lead, List<FrameSums> sums, boolean noisy) {
        if (sums.stream().anyMatch(each -> !each.frame.isCrowded())) {
            PairFold fold = new PairFold(grid, lead, sums, noisy);
            fold.paths().forEach(fold::fold);
        }
    }

    /** For each particle, the frame and the place in it of each of its rows, in turn. */
    private Iterable<IntArrayList> paths() {
        Int2ObjectLinkedOpenHashMap<IntArrayList> paths = new Int2ObjectLinkedOpenHashMap<>();
        for (int frame = averaged ? 0 : lead; frame < frames.size(); frame++) {
            Observations steps = frames.get(frame).readings();
            for (int at = 0; at < steps.size() && !frames.get(frame).isCrowded(); at++) {
                if (frame < lead || steps.startsStep(at)) {
                    IntArrayList path = paths.computeIfAbsent(steps.particle[at], particle -> new IntArrayList());
                    path.add(frame);
                    path.add(at);
                }
            }
        }
        return paths.values();
    }

    private void fold(IntArrayList path) {
        pairs.moveTo(frames.get(path.getInt(0)).readings().place[path.getInt(1)]);
        for (int next = 0, asked = 0; next < path.size(); ) {
            for (; asked < path.size() && pairs.room() > 1; asked += 2) {
                ask(path.getInt(asked), path.getInt(asked + 1), asked > 0 ? path.getInt(asked - 2) : NONE);
            }
            for (; next < asked; next += 2) {
                add(path.getInt(next), path.getInt(next + 1), next > 0 ? path.getInt(next - 2) : NONE);
            }
        }
    }

    private boolean wantsPrior(int frame, int at) {
        return frame > 0
                && frame >= lead
                && sums.get(frame - lead).wantsPrior(frames.get(frame).readings(), at);
    }

    /** The frame in which the step before began. */
    private int priorFrame(int frame, int at) {
        Observations steps = frames.get(frame).readings();
        // The duration is a float, so the earlier time is only nearly known.
        double then = steps.time(at) - steps.priorDuration[at] * (1 - 1e-5);
        int prior = frame - 1;
        while (prior > 0 && frames.get(prior).time() > then) {
            prior--;
        }
        return prior;
    }

    /** Whether the row before follows from the particle's last one, which was of the frame {@code last}. */
    private boolean knowsPrior(int frame, int at, int last) {
        return last != NONE && (averaged || last == priorFrame(frame, at));
    }

    private void ask(int frame, int at, int last) {
        Observations steps = frames.get(frame).readings();
        pairs.ask(frames.get(frame).present(), steps.state, at * steps.dimension);
        if (wantsPrior(frame, at) && !knowsPrior(frame, at, last)) {
            sums.get(frame - lead).writeStateBefore(steps, at, before);
            pairs.ask(frames.get(priorFrame(frame, at)).present(), before, 0);
        }
    }

    /** In noisy readings, {@code priorRows} holds the average from one call to the next. */
    private void add(int frame, int at, int last) {
        boolean preceded = wantsPrior(frame, at);
        for (int axis = 0; preceded && !averaged && axis < rows.length; axis++) {
            System.arraycopy(rows[axis], 0, priorRows[axis], 0, rows[axis].length);
        }
        pairs.next(rows);
        if (preceded && !knowsPrior(frame, at, last)) {
            pairs.next(priorRows);
        }
        if (frame >= lead) {
            sums.get(frame - lead).add(frames.get(frame).readings(), at, rows, preceded ? priorRows : null);
        }
        float share = last == NONE ? 1 : NEWEST_SHARE;
        for (int axis = 0; averaged && axis < rows.length; axis++) {
            Rows.addScaled(priorRows[axis], -share, priorRows[axis]);
            Rows.addScaled(priorRows[axis], share, rows[axis]);
        }
    }
}
