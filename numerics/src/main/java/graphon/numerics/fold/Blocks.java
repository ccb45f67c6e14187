package graphon.numerics.fold;

import graphon.numerics.Interval;
import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.FreeBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.LagBasis;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Framer;
import graphon.numerics.frames.StepTotals;
import graphon.numerics.intake.Form;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Wrap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers frames into blocks, and widens the grid before a block that would outgrow it. Blocks start small, so that a
 * short record still has many epochs. Where they end depends on the frames alone.
 */
public final class Blocks implements Framer.Needs {
    private static final int SMALLEST = 1024;
    private static final int LARGEST = 1 << 16;
    private static final int SHARE_OF_PAST = 12;

    /**
     * In sampling steps: a span that is tested for a change, unless a largest block is shorter. Its own free term biases
     * it by an amount that follows its length, so all spans of a run have the same.
     */
    private static final Interval SPAN = new Interval(7.5, 511.5);

    /** The force's outermost knot, in standard deviations of the states. */
    private static final double REACH_IN_SPREADS = 3.4;

    /** How far the states may outgrow a basis before it is replaced. */
    private static final double TOLERANCE = 1.25;

    /** Sums against earlier rows cost twice the plain ones, so they are only sampled unless they are needed. */
    private static final int SPARSE_STRIDE = 13;

    private static final int ALWAYS_IN_FULL = 50_000;

    /** A large departure from g(|u - v|) shows in a sample of a long record. */
    private static final int EDGES_IN_FULL = 300_000;

    private static final double EDGE_SHARE = 0.25;

    /** Successive moves that undo each other this much point to reading error or coarse sampling. */
    private static final double SUSPICIOUS_CORRELATION = -0.1;

    /** Only reading error, or sampling too coarse to be of any use, goes beyond this. */
    private static final double NOISY_CORRELATION = -0.33;

    private final Layout layout;
    private final LagBasis lag;
    private final List<Frame> open = new ArrayList<>();
    private final Map<Long, Block.Stretch> byRun = new LinkedHashMap<>();
    private final List<Long> ended = new ArrayList<>();
    private @Nullable Grid grid;
    private long openStates;
    private long pastStates;
    private long pastFrames;
    private long spanStates;
    private double spanSteps;
    private long openEntries;

    /** Of the open block, if it has binned frames. They must know it as they close, so it goes by the block before. */
    private int stride = 1;

    public Blocks(Layout layout) {
        this(layout, new LagBasis(layout.labels(), layout.form() == Form.DIRECTED, layout.particles() > Layout.FEW));
    }

    private Blocks(Layout layout, LagBasis lag) {
        this.layout = layout;
        this.lag = lag;
    }

    public record Saved(
            Layout layout,
            LagBasis lag,
            Optional<Grid> grid,
            List<Frame> open,
            Map<Long, Block.Stretch> byRun,
            List<Long> ended,
            long pastStates,
            long pastFrames,
            long spanStates,
            double spanSteps,
            OptionalInt stride) {}

    public Saved save() {
        return new Saved(
                layout,
                lag,
                Optional.ofNullable(grid),
                List.copyOf(open),
                copy(byRun),
                List.copyOf(ended),
                pastStates,
                pastFrames,
                spanStates,
                spanSteps,
                OptionalInt.of(stride));
    }

    public static Blocks restored(Saved saved) {
        Blocks blocks = new Blocks(saved.layout, saved.lag);
        blocks.grid = saved.grid.orElse(null);
        blocks.open.addAll(saved.open);
        blocks.openStates = saved.open.stream().mapToLong(Frame::company).sum();
        blocks.openEntries = saved.open.stream().mapToLong(Frame::entries).sum();
        blocks.stride = saved.stride.orElse(1);
        blocks.byRun.putAll(copy(saved.byRun));
        blocks.ended.addAll(saved.ended);
        blocks.pastStates = saved.pastStates;
        blocks.pastFrames = saved.pastFrames;
        blocks.spanStates = saved.spanStates;
        blocks.spanSteps = saved.spanSteps;
        return blocks;
    }

    private static Map<Long, Block.Stretch> copy(Map<Long, Block.Stretch> stretches) {
        Map<Long, Block.Stretch> copy = new LinkedHashMap<>(stretches);
        copy.replaceAll((run, stretch) -> new Block.Stretch(stretch.lead(), new ArrayList<>(stretch.frames())));
        return copy;
    }

    /** Adds a frame, and returns the block that it completes. */
    public Optional<Block> add(long run, Frame frame) {
        open.add(frame);
        byRun.computeIfAbsent(run, first -> new Block.Stretch(List.of(), new ArrayList<>()))
                .frames()
                .add(frame);
        openStates += frame.company();
        openEntries += frame.entries();
        spanStates += frame.company();
        spanSteps += (double) frame.size() / Math.max(1, frame.company());
        if (!endsSpan() && openEntries < LARGEST && openStates < Math.max(SMALLEST, pastStates / SHARE_OF_PAST)) {
            return Optional.empty();
        }
        double correlation = correlation();
        Block block = block(correlation);
        grid = block.grid();
        ended.forEach(byRun::remove);
        ended.clear();
        byRun.replaceAll((each, stretch) -> stretch.frames().isEmpty() ? stretch : following(stretch));
        if (block.endsSpan()) {
            spanStates = 0;
            spanSteps = 0;
        }
        pastStates += openStates;
        pastFrames += open.size();
        // A run's first frame has no steps before, and so says nothing of their correlation.
        stride = pastFrames < 2 ? 1 : stride(correlation);
        openStates = 0;
        openEntries = 0;
        open.clear();
        return Optional.of(block);
    }

    public long frames() {
        return pastFrames + open.size();
    }

    @Override
    public boolean wantsPairs() {
        return Block.isSampled(frames(), stride);
    }

    @Override
    public double reach(List<Moments> moments) {
        return force(Extent.of(List.of(moments))).reach();
    }

    /** No more frames of a run will come. */
    public void end(long run) {
        ended.add(run);
    }

    private Block.Stretch following(Block.Stretch stretch) {
        Frame last = stretch.frames().getLast();
        double since = last.isCrowded() ? last.time() : last.time() - layout.maxGap();
        return new Block.Stretch(
                Stream.concat(stretch.lead().stream(), stretch.frames().stream())
                        .filter(earlier -> earlier.time() >= since)
                        .toList(),
                new ArrayList<>());
    }

    /** The frames that fill no block yet. They stay, so asking changes nothing. */
    public Optional<Block> partial() {
        return open.isEmpty() ? Optional.empty() : Optional.of(block(correlation()));
    }

    private Block block(double correlation) {
        Grid covering = covering(Extent.of(open.stream().map(Frame::moments).toList()));
        Form form = layout.form();
        boolean testing = form == Form.AUTO && pastStates >= EDGES_IN_FULL;
        double edgeShare = !form.needsEdges() ? 0 : testing ? sampledEdges() : 1;
        return new Block(
                covering,
                copy(byRun).values().stream()
                        .filter(stretch -> !stretch.frames().isEmpty())
                        .toList(),
                pastFrames,
                open.stream().anyMatch(Frame.Binned.class::isInstance) ? stride : stride(correlation),
                correlation < NOISY_CORRELATION,
                edgeShare,
                endsSpan());
    }

    /** Edge sums are large for few particles, so there a share of the blocks is taken, and not of each block's frames. */
    private double sampledEdges() {
        if (layout.particles() > Layout.FEW) {
            return EDGE_SHARE;
        }
        return Block.lot(pastStates / (LARGEST / 2)) < EDGE_SHARE ? 1 : 0;
    }

    private int stride(double correlation) {
        return pastStates < ALWAYS_IN_FULL || correlation < SUSPICIOUS_CORRELATION ? 1 : SPARSE_STRIDE;
    }

    private boolean endsSpan() {
        return spanSteps > (spanStates >= LARGEST ? SPAN.low() : SPAN.high());
    }

    /** States that all agree still need a basis of some width. */
    private double least(Extent extent) {
        return 1e-6 * layout.move() + 1e-12 * Math.abs(extent.bulk().get(0).high());
    }

    private ForceBasis force(Extent extent) {
        Wrap wrap = layout.wrap();
        double reach = wrap.wraps()
                ? wrap.period() / 2
                : Math.max(least(extent), REACH_IN_SPREADS * extent.spread() * Math.pow(layout.dimension(), 0.25));
        return grid != null && reach <= TOLERANCE * grid.force().reach()
                ? grid.force()
                : new ForceBasis(reach, layout.dimension(), wrap);
    }

    private Grid covering(Extent extent) {
        Wrap wrap = layout.wrap();
        List<Interval> ranges = new ArrayList<>();
        for (int axis = 0; axis < layout.dimension(); axis++) {
            Interval needed = wrap.wraps()
                    ? new Interval(0, wrap.period())
                    : extent.bulk().get(axis).padded(least(extent));
            Interval old = grid == null ? needed : grid.free().ranges().get(axis);
            ranges.add(old.padded((TOLERANCE - 1) / 2 * old.length()).covers(needed) ? old : old.union(needed));
        }
        return new Grid(
                layout, lag, force(extent), new FreeBasis(layout.labels().ring(), List.copyOf(ranges), wrap));
    }

    /** Of each move with the one before. */
    private double correlation() {
        StepTotals totals = StepTotals.NONE;
        for (Frame frame : open) {
            for (int axis = 0; axis < layout.dimension(); axis++) {
                totals = totals.plus(frame.totals(layout, axis));
            }
        }
        return totals.squares() > 0 ? totals.successive() / totals.squares() : 0;
    }
}
