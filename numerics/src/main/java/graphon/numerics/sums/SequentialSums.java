package graphon.numerics.sums;

import graphon.numerics.intake.Admission;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Round;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The whole way from readings to sums on the caller's thread, with no actors and no stream. */
public final class SequentialSums {
    private final Intake intake;
    private final Assembly assembly = new Assembly();
    private final RunningSums sums = new RunningSums();
    private final Map<Integer, Cohort> byLane = new HashMap<>();

    public SequentialSums(Model model) {
        intake = new Intake(model, Integer.MAX_VALUE);
    }

    public Receipt add(Readings batch) {
        return run(intake.accept(batch));
    }

    /** Closes the open frames: the run has ended. */
    public Receipt flush() {
        return run(intake.flush());
    }

    public Snapshot snapshot() {
        return sums.snapshot(
                assembly.counts(), intake.population(), assembly.partial().map(Folded::of));
    }

    private Receipt run(Admission admission) {
        for (Round round : admission.rounds()) {
            Cohort cohort = byLane.computeIfAbsent(round.lane(), lane -> new Cohort(round.layout(), Integer.MAX_VALUE));
            List<Observed> answers =
                    round.arrivals().stream().map(cohort::observe).toList();
            assembly.add(round, answers).forEach(block -> sums.add(Folded.of(block)));
        }
        return assembly.receipt(admission.counts());
    }
}
