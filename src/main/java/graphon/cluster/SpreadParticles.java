package graphon.cluster;

import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.ActorContext;
import graphon.actors.ParticleActors;
import graphon.numerics.frames.Backlog;
import graphon.numerics.intake.Arrivals;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Parcel;
import graphon.numerics.intake.Round;
import graphon.protocol.settings.ClusterSettings;
import graphon.streams.KernelSumFlow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;

/**
 * A system's particles in a cluster: in {@link Shares} if they are many, and else here. A state of several dimensions is
 * folded step by step, so spreading it would only send its readings there and back.
 */
final class SpreadParticles implements KernelSumFlow.Particles {
    private final ActorSystem<?> system;
    private final ClusterSettings.Spreading settings;

    private final ParticleActors.Start empty;
    private final KernelSumFlow.Particles here;
    private final Shares shares;
    private final Map<Integer, Met> byLane = new HashMap<>();

    /** The particles whose labels the shares have been sent. */
    private record Met(long run, BitSet particles) {}

    SpreadParticles(
            ActorContext<?> monitor, ParticleActors.Start start, String name, ClusterSettings.Spreading settings) {
        system = monitor.getSystem();
        this.settings = settings;

        empty = new ParticleActors.Start(start.cohortSize(), start.layout(), List.of());
        shares = new Shares(name, settings.shares(), start.cohortSize());
        boolean spread = start.layout().filter(this::isLarge).isPresent();
        if (spread) {
            shares.open(system, start);
        }
        here = ParticleActors.spawn(monitor, spread ? empty : start);
    }

    Shares shares() {
        return shares;
    }

    private boolean isLarge(Layout layout) {
        return layout.dimension() == 1 && layout.particles() >= settings.from();
    }

    /** Opens the shares if they are needed. */
    private boolean spreads(Layout layout) {
        boolean large = isLarge(layout);
        if (large && !shares.areOpen()) {
            shares.open(system, empty);
        }
        return large;
    }

    @Override
    public CompletionStage<List<Observed>> observe(Round round) {
        if (!spreads(round.layout())) {
            return here.observe(round);
        }
        Met met = byLane.merge(
                round.lane(), new Met(round.run(), new BitSet()), (old, fresh) -> old.run == fresh.run ? old : fresh);
        Map<Integer, List<Arrivals>> parts =
                round.arrivals().stream().collect(Collectors.groupingBy(own -> shares.of(own.cohort())));
        return Shares.all(parts.entrySet().stream()
                        .map(part -> shares.ask(
                                part.getKey(),
                                new ShareRequest.Observe(Parcel.of(round, part.getValue(), met.particles)),
                                ShareRequest.Answers.class))
                        .toList())
                .thenApply(replies -> replies.stream()
                        .flatMap(reply -> reply.observed().stream())
                        .toList());
    }

    @Override
    public CompletionStage<List<List<Cohort.Saved>>> save() {
        return !shares.areOpen()
                ? here.save()
                : shares.askAll(new ShareRequest.SaveCohorts(true), ShareRequest.Cohorts.class)
                        .thenApply(this::joined);
    }

    /** A cohort that its own share has not met is empty, as it is in a share that has met a later one. */
    private List<List<Cohort.Saved>> joined(List<ShareRequest.Cohorts> parts) {
        List<List<Cohort.Saved>> lanes = new ArrayList<>();
        for (int share = 0; share < parts.size(); share++) {
            List<List<Cohort.Saved>> own = parts.get(share).byLane();
            for (int lane = 0; lane < own.size(); lane++) {
                if (lane == lanes.size()) {
                    lanes.add(new ArrayList<>());
                }
                for (int cohort = 0; cohort < own.get(lane).size(); cohort++) {
                    if (cohort == lanes.get(lane).size()) {
                        lanes.get(lane).add(own.get(lane).get(cohort));
                    } else if (shares.of(cohort) == share) {
                        lanes.get(lane).set(cohort, own.get(lane).get(cohort));
                    }
                }
            }
        }
        return lanes;
    }

    @Override
    public Backlog.Maker backlogs() {
        return (layout, lane, from) -> spreads(layout)
                ? new SpreadBacklog(shares, layout, lane, from)
                : here.backlogs().make(layout, lane, from);
    }

    @Override
    public void release() {
        shares.end();
    }
}
