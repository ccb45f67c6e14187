package graphon.numerics.sums;

import graphon.numerics.frames.LocalBacklog;
import graphon.numerics.intake.Admission;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.intake.Round;
import java.util.ArrayList;
import java.util.List;

/** The whole way from readings to sums on the caller's thread, with no actors and no stream. */
public final class SequentialSums {
    private final Intake intake;
    private final Assembly assembly;
    private final RunningSums sums;
    private final List<Cohort> byLane = new ArrayList<>();

    public SequentialSums(Model model) {
        this(model, Checkpoint.empty(model, Integer.MAX_VALUE));
    }

    /** Goes on from its own checkpoint. */
    public SequentialSums(Model model, Checkpoint start) {
        intake = Intake.restored(model, start.intake());
        assembly = new Assembly(LocalBacklog.MAKER, start.assembly());
        sums = start.sums().map(RunningSums::restored).orElseGet(RunningSums::new);
        start.cohorts()
                .forEach(lane -> byLane.add(
                        Cohort.restored(start.intake().layout().orElseThrow(), Integer.MAX_VALUE, lane.get(0))));
    }

    public Checkpoint checkpoint() {
        return Checkpoint.of(intake)
                .with(byLane.stream().map(cohort -> List.of(cohort.save())).toList())
                .with(assembly)
                .with(sums);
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
            while (byLane.size() <= round.lane()) {
                byLane.add(new Cohort(round.layout(), Integer.MAX_VALUE));
            }
            List<Observed> answers = round.arrivals().stream()
                    .map(byLane.get(round.lane())::observe)
                    .toList();
            assembly.add(round, answers, block -> sums.add(Folded.of(block)), frames -> {});
        }
        return assembly.receipt(admission.counts());
    }
}
