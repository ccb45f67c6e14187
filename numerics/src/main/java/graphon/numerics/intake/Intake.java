package graphon.numerics.intake;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The way in: holds the first readings until they settle a {@link Layout}, then passes each batch to its run's
 * {@link Gate}. A record's runs follow each other; a feed may have several open, and the longest idle gives way.
 */
public final class Intake {
    private static final int MOST_OPEN_RUNS = 64;
    private static final int MOST_RUNS = 1_000_000;

    private final Model model;
    private final int cohortSize;
    private final Counts.Tally tally = new Counts.Tally();
    private final Map<Long, Gate> open = new LinkedHashMap<>(4, 0.75f, true);
    private final LongOpenHashSet ended = new LongOpenHashSet();
    private Population ofEnded = Population.NONE;
    private List<Round> rounds = new ArrayList<>();
    private @Nullable Layout layout;
    private int dimension;

    public Intake(Model model, int cohortSize) {
        this.model = model;
        this.cohortSize = cohortSize;
    }

    /** All that an intake holds. The runs are in order of their last use. */
    public record Saved(
            int cohortSize,
            int dimension,
            Optional<Layout> layout,
            List<Gate.Saved> open,
            long[] ended,
            Population ofEnded) {
        /** Whether every run has been flushed, with nothing since. */
        public boolean isFlushed() {
            return layout.isPresent() && open.stream().allMatch(run -> run.watermark() > run.newest());
        }
    }

    public Saved save() {
        return new Saved(
                cohortSize,
                dimension,
                Optional.ofNullable(layout),
                open.values().stream().map(Gate::save).toList(),
                ended.toLongArray(),
                ofEnded);
    }

    public static Intake restored(Model model, Saved saved) {
        Intake intake = new Intake(model, saved.cohortSize);
        intake.dimension = saved.dimension;
        intake.layout = saved.layout.orElse(null);
        Arrays.stream(saved.ended).forEach(intake.ended::add);
        intake.ofEnded = saved.ofEnded;
        for (Gate.Saved run : saved.open) {
            Gate gate = new Gate(model, saved.dimension, saved.cohortSize, run.lane(), run.run(), intake.tally);
            gate.restore(run, saved.layout);
            intake.open.put(run.run(), gate);
        }
        return intake;
    }

    public Admission accept(Readings batch) {
        dimension = dimension == 0 ? batch.dimension() : dimension;
        if (batch.dimension() != dimension) {
            if (model.feed().isEmpty()) {
                throw new InputException(
                        "The states had " + dimension + " dimensions and now have " + batch.dimension() + ".");
            }
            tally.add(Fate.OTHER_DIMENSION, batch.size());
        } else if (ended.contains(batch.run())) {
            tally.add(Fate.LATE, batch.size());
        } else if (batch.size() > 0) {
            pass(batch, gate(batch.run()));
        }
        return admission();
    }

    public Admission flush() {
        return flush(OptionalLong.empty());
    }

    /** Ends the paths of one run, or of all. Readings may follow, at later times. */
    public Admission flush(OptionalLong run) {
        // A feed's layout lasts, so it is never settled by readings that show no movement.
        settleByBest(survey -> model.feed().isEmpty() || survey.showsCoupledMovement());
        if (layout != null) {
            byLane().stream()
                    .filter(gate -> gate.run() == run.orElse(gate.run()))
                    .forEach(gate -> gate.flush(rounds));
        }
        return admission();
    }

    public Population population() {
        Population all = ofEnded;
        for (Gate gate : byLane()) {
            all = all.withRun(gate.labels());
        }
        return all;
    }

    private void pass(Readings batch, Gate gate) {
        if (gate.refusesAsRestart(batch)) {
            return;
        }
        int room = model.feed().map(Model.Feed::mostParticles).orElse(Integer.MAX_VALUE)
                - open.values().stream()
                        .filter(other -> other != gate)
                        .mapToInt(Gate::particles)
                        .sum();
        int row = 0;
        if (layout == null) {
            row = gate.first().take(batch, room);
            gate.first().settled().ifPresent(this::settle);
        }
        if (layout != null) {
            gate.route(batch, row, room, rounds);
        }
    }

    private Gate gate(long run) {
        Gate gate = open.get(run);
        if (gate == null) {
            int particles = open.values().stream().mapToInt(Gate::particles).sum();
            boolean room = model.feed()
                    .filter(feed -> open.size() < MOST_OPEN_RUNS && particles <= feed.mostParticles() / 2)
                    .isPresent();
            int lane = (room || open.isEmpty()) ? open.size() : endIdlest();
            gate = new Gate(model, dimension, cohortSize, lane, run, tally);
            open.put(run, gate);
            if (layout != null) {
                gate.begin(layout, rounds);
            }
        }
        return gate;
    }

    /** Returns the lane that is now free. */
    private int endIdlest() {
        if (ended.size() + open.size() >= MOST_RUNS) {
            throw new InputException("A system can have at most " + Numbers.count(MOST_RUNS) + " runs.");
        }
        settleByBest(survey -> true);
        long run = open.keySet().iterator().next();
        Gate gate = Objects.requireNonNull(open.remove(run));
        gate.flush(rounds);
        ended.add(run);
        ofEnded = ofEnded.withRun(gate.labels());
        return gate.lane();
    }

    private void settleByBest(Predicate<Survey> enough) {
        if (layout == null) {
            byLane().stream()
                    .map(Gate::first)
                    .max(Comparator.comparingInt(FirstReadings::size))
                    .map(FirstReadings::survey)
                    .filter(enough)
                    .ifPresent(this::settle);
        }
    }

    private void settle(Survey survey) {
        Layout settled = survey.layout();
        layout = settled;
        byLane().forEach(gate -> gate.begin(settled, rounds));
    }

    private List<Gate> byLane() {
        return open.values().stream()
                .sorted(Comparator.comparingInt(Gate::lane))
                .toList();
    }

    private Admission admission() {
        Admission admission = new Admission(rounds, tally.drain());
        rounds = new ArrayList<>();
        return admission;
    }
}
