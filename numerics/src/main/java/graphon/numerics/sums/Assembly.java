package graphon.numerics.sums;

import graphon.numerics.fold.Block;
import graphon.numerics.fold.Blocks;
import graphon.numerics.frames.Backlog;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Framer;
import graphon.numerics.intake.Counts;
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
    private final Backlog.Maker backlogs;
    private final Map<Integer, Lane> lanes = new HashMap<>();
    private @Nullable Blocks blocks;
    private Counts counts;
    private Counts.Tally sinceReceipt = new Counts.Tally();

    private record Lane(long run, Framer framer) {}

    public record Saved(Map<Integer, SavedLane> lanes, Optional<Blocks.Saved> blocks, Counts counts) {
        public static final Saved EMPTY = new Saved(Map.of(), Optional.empty(), Counts.NONE);
    }

    record SavedLane(long run, Framer.Saved framer) {}

    public Assembly(Backlog.Maker backlogs, Saved from) {
        this.backlogs = backlogs;
        from.lanes.forEach((number, lane) -> lanes.put(
                number,
                new Lane(lane.run, new Framer(from.blocks.orElseThrow().layout(), number, backlogs, lane.framer))));
        blocks = from.blocks.map(Blocks::restored).orElse(null);
        counts = from.counts;
    }

    /** Between two admissions. */
    public Saved save() {
        Map<Integer, SavedLane> all = new TreeMap<>();
        lanes.forEach((number, lane) -> all.put(number, new SavedLane(lane.run, lane.framer.save())));
        return new Saved(all, Optional.ofNullable(blocks).map(Blocks::save), counts);
    }

    /** Hands on each block that is complete, and after each frame tells how many have closed in all. */
    public void add(Round round, List<Observed> answers, Consumer<Block> complete, LongConsumer closed) {
        blocks = blocks == null ? new Blocks(round.layout()) : blocks;
        Lane lane = lanes.get(round.lane());
        if (lane == null || lane.run != round.run()) {
            if (lane != null) {
                blocks.end(lane.run);
            }
            lane = new Lane(
                    round.run(),
                    new Framer(round.layout(), round.lane(), backlogs, Framer.Saved.empty(round.layout())));
            lanes.put(round.lane(), lane);
        }
        for (Observed answer : answers) {
            sinceReceipt.add(answer.counts());
        }
        lane.framer.add(answers, round.watermark());
        for (Optional<Frame> frame = lane.framer.next(blocks); frame.isPresent(); frame = lane.framer.next(blocks)) {
            blocks.add(round.run(), frame.get()).ifPresent(complete);
            closed.accept(blocks.frames());
        }
    }

    /** Ends an admission whose rounds have been added, given its own counts. */
    public Receipt receipt(Counts admitted) {
        Counts own = admitted.plus(sinceReceipt.counts());
        sinceReceipt = new Counts.Tally();
        counts = counts.plus(own);
        return new Receipt(own, counts);
    }

    /** But for the own counts of an admission that has not ended. */
    public Counts counts() {
        return counts.plus(sinceReceipt.counts());
    }

    /** The closed frames that are in no block yet. */
    public Optional<Block> partial() {
        return blocks == null ? Optional.empty() : blocks.partial();
    }
}
