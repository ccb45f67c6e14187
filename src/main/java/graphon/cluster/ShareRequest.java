package graphon.cluster;

import graphon.numerics.frames.Backlog;
import graphon.numerics.frames.Bins;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Parcel;
import java.util.List;

/**
 * What a system's owner asks of a {@link Share}, after a first {@link ParticleActors.Start} with its cohorts. Each is
 * answered, in order. Those that name a lane are the calls of that lane's {@link Backlog}. Their first components differ
 * in name, by which the codec tells them apart.
 */
sealed interface ShareRequest {
    /** Answered with {@link Answers}. The ranks stay behind, until they are taken. */
    record Observe(Parcel parcel) implements ShareRequest {}

    /** Answered with {@link Cohorts}. */
    record SaveCohorts(boolean cohorts) implements ShareRequest {}

    record Begin(Layout layout, int lane, Backlog.Saved from) implements ShareRequest {}

    record Close(double start, double end, int lane) implements ShareRequest {}

    record Measure(double[] from, double[] cap, int lane) implements ShareRequest {}

    record Bin(Bins.Plan plan, int lane) implements ShareRequest {}

    /** Answered with {@link Listed}. */
    record ListFrame(int listed) implements ShareRequest {}

    record SaveBacklog(int saved) implements ShareRequest {}

    /**
     * Before the request, the ranks of the oldest rounds not yet taken go into the backlogs of these lanes. The owner has
     * later rounds under way, which no frame must see yet.
     */
    record Envelope(int[] taken, ShareRequest request) {}

    record Answers(List<Observed> observed) {}

    record Cohorts(List<List<Cohort.Saved>> byLane) {}

    record Distances(double[] sums) {}

    record Listed(Observations readings, Observations present) {}

    record Done(boolean done) {}
}
