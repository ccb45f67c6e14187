package graphon.numerics.sums;

import graphon.numerics.changes.Timeline;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Model;
import java.util.List;
import java.util.Optional;

/**
 * All that a system holds between two batches: to go on from it is to have never stopped. Immutable. These records, and
 * those within them, are the stored format, so a change to one needs a new version and a migration.
 *
 * @param cohorts by lane
 */
public record Checkpoint(
        Intake.Saved intake,
        List<List<Cohort.Saved>> cohorts,
        Assembly.Saved assembly,
        Optional<RunningSums.Saved> sums) {
    public static Checkpoint empty(Model model, int cohortSize) {
        return of(new Intake(model, cohortSize));
    }

    /** The first stage's part, to which the later ones add theirs. */
    public static Checkpoint of(Intake intake) {
        return new Checkpoint(intake.save(), List.of(), Assembly.Saved.EMPTY, Optional.empty());
    }

    public Checkpoint with(List<List<Cohort.Saved>> byLane) {
        return new Checkpoint(intake, byLane, assembly, sums);
    }

    public Checkpoint with(Assembly frames) {
        return new Checkpoint(intake, cohorts, frames.save(), sums);
    }

    public Checkpoint with(RunningSums running) {
        return new Checkpoint(intake, cohorts, assembly, running.save());
    }

    public Counts counts() {
        return assembly.counts();
    }

    public Timeline timeline() {
        return sums.map(saved -> saved.detector().timeline()).orElse(Timeline.NONE);
    }
}
