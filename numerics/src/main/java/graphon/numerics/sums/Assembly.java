package graphon.numerics.sums;

import graphon.numerics.fold.Block;
import graphon.numerics.fold.Blocks;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Framer;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Round;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the cohorts' answers, round by round, into blocks ready to fold, and keeps the counts. */
public final class Assembly {
    private @Nullable Framer framer;
    private @Nullable Blocks blocks;
    private Counts counts = Counts.NONE;

    public List<Block> add(Round round, List<Observed> answers) {
        if (framer == null || blocks == null) {
            framer = new Framer(round.layout());
            blocks = new Blocks(round.layout());
        }
        counts = answers.stream().map(Observed::counts).reduce(counts.plus(round.refused()), Counts::plus);
        List<Block> complete = new ArrayList<>();
        for (Frame frame : framer.add(answers, round.watermark())) {
            blocks.add(frame).ifPresent(complete::add);
        }
        return complete;
    }

    public Counts counts() {
        return counts;
    }

    /** The closed frames that are in no block yet. */
    public Optional<Block> partial() {
        return blocks == null ? Optional.empty() : blocks.partial();
    }
}
