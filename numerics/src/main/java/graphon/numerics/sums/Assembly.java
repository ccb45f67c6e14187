package graphon.numerics.sums;

import graphon.numerics.fold.Block;
import graphon.numerics.fold.Blocks;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Framer;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Round;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Turns the cohorts' answers, round by round, into blocks ready to fold. */
public final class Assembly {
    private final Map<Integer, Lane> lanes = new HashMap<>();
    private @Nullable Blocks blocks;
    private Counts counts = Counts.NONE;
    private Counts sinceReceipt = Counts.NONE;

    private record Lane(long run, Framer framer) {}

    public record Saved(Map<Integer, SavedLane> lanes, Optional<Blocks.Saved> blocks, Counts counts) {}

    record SavedLane(long run, Framer.Saved framer) {}

    /** Between two admissions. */
    public Saved save() {
        Map<Integer, SavedLane> all = new TreeMap<>();
        lanes.forEach((number, lane) -> all.put(number, new SavedLane(lane.run, lane.framer.save())));
        return new Saved(all, Optional.ofNullable(blocks).map(Blocks::save), counts);
    }

    public static Assembly restored(Saved saved) {
        Assembly assembly = new Assembly();
        saved.lanes.forEach((number, lane) -> assembly.lanes.put(
                number,
                new Lane(lane.run, Framer.restored(saved.blocks.orElseThrow().layout(), lane.framer))));
        assembly.blocks = saved.blocks.map(Blocks::restored).orElse(null);
        assembly.counts = saved.counts;
        return assembly;
    }

    /** Hands on each block that is complete, and after each frame tells how many have closed in all. */
    public void add(Round round, List<Observed> answers, Consumer<Block> complete, LongConsumer closed) {
        blocks = blocks == null ? new Blocks(round.layout()) : blocks;
        Lane lane = lanes.get(round.lane());
        if (lane == null || lane.run != round.run()) {
            if (lane != null) {
                blocks.end(lane.run);
            }
            lane = new Lane(round.run(), new Framer(round.layout()));
            lanes.put(round.lane(), lane);
        }
        sinceReceipt = answers.stream().map(Observed::counts).reduce(sinceReceipt, Counts::plus);
        for (Frame frame : lane.framer.add(answers, round.watermark())) {
            blocks.add(round.run(), frame).ifPresent(complete);
            closed.accept(blocks.frames());
        }
    }

    /** Ends an admission whose rounds have been added, given its own counts. */
    public Receipt receipt(Counts admitted) {
        Counts own = admitted.plus(sinceReceipt);
        sinceReceipt = Counts.NONE;
        counts = counts.plus(own);
        return new Receipt(own, counts);
    }

    /** But for the own counts of an admission that has not ended. */
    public Counts counts() {
        return counts.plus(sinceReceipt);
    }

    /** The closed frames that are in no block yet. */
    public Optional<Block> partial() {
        return blocks == null ? Optional.empty() : blocks.partial();
    }
}
