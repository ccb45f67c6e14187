package graphon.numerics.sums;

import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Round;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole way from readings to sums on the caller's thread, with no actors and no stream. */
public final class SequentialSums {
    private final Intake intake;
    private final Assembly assembly = new Assembly();
    private final RunningSums sums = new RunningSums();
    private @Nullable Cohort cohort;

    public SequentialSums(Model model) {
        intake = new Intake(model, Integer.MAX_VALUE);
    }

    public void add(Readings batch) {
        intake.accept(batch).forEach(this::run);
    }

    /** Closes the open frames: the run has ended. */
    public void flush() {
        intake.flush().forEach(this::run);
    }

    public Snapshot snapshot() {
        return sums.snapshot(
                assembly.counts(), intake.labels(), assembly.partial().map(Folded::of));
    }

    private void run(Round round) {
        if (cohort == null) {
            cohort = new Cohort(round.layout(), Integer.MAX_VALUE);
        }
        List<Observed> answers = round.arrivals().stream().map(cohort::observe).toList();
        assembly.add(round, answers).forEach(block -> sums.add(Folded.of(block)));
    }
}
