package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * Judges one run's readings and routes each to its particle's cohort. Lateness is judged here, reading by reading, so
 * that it cannot depend on batches or cohorts.
 */
final class Gate {
    private final Model model;
    private final int dimension;
    private final int cohortSize;
    private final int lane;
    private final long run;
    private final Counts.Tally tally;
    private final Roster roster = new Roster();
    private final Restarts restarts = new Restarts();
    private @Nullable FirstReadings first;
    private @Nullable Layout layout;
    private @Nullable Clock clock;
    private double newest = Double.NEGATIVE_INFINITY;
    private double watermark = Double.NEGATIVE_INFINITY;

    /** A record that continues saved sums may overlap them up to here. */
    private double resumedAt = Double.NEGATIVE_INFINITY;

    Gate(Model model, int dimension, int cohortSize, int lane, long run, Counts.Tally tally) {
        this.model = model;
        this.dimension = dimension;
        this.cohortSize = cohortSize;
        this.lane = lane;
        this.run = run;
        this.tally = tally;
    }

    record Saved(
            int lane,
            long run,
            Roster.Saved roster,
            Restarts.Saved restarts,
            Optional<FirstReadings.Saved> first,
            Optional<Clock.Saved> clock,
            double newest,
            double watermark) {}

    Saved save() {
        return new Saved(
                lane,
                run,
                roster.save(),
                restarts.save(),
                Optional.ofNullable(first).map(FirstReadings::save),
                Optional.ofNullable(clock).map(Clock::save),
                newest,
                watermark);
    }

    void restore(Saved saved, Optional<Layout> settled) {
        layout = settled.orElse(null);
        roster.restore(saved.roster);
        restarts.restore(saved.restarts);
        saved.first.ifPresent(waiting -> first().restore(waiting));
        if (saved.clock.isPresent()) {
            clock = new Clock(settled.orElseThrow(), 0, tally);
            clock.restore(saved.clock.get());
        }
        newest = saved.newest;
        watermark = saved.watermark;
        resumedAt = model.feed().isEmpty() ? watermark : resumedAt;
    }

    /** Where readings wait while the system has no layout. */
    FirstReadings first() {
        first = first == null ? new FirstReadings(model, dimension, tally) : first;
        return first;
    }

    /** Routes the readings that waited for the layout, if any did. */
    void begin(Layout settled, List<Round> rounds) {
        layout = settled;
        double[] firstTimes = first().firstTimes();
        Readings waited = first().drain();
        if (model.feed().isPresent()) {
            clock = new Clock(settled, Math.max(settled.particles(), particles()), tally);
            watermark = clock.start(firstTimes);
        }
        first = null;
        route(waited, 0, Integer.MAX_VALUE, rounds);
    }

    boolean refusesAsRestart(Readings batch) {
        // A record that goes back in time is merely unsorted, unless it goes back into saved sums.
        boolean refused = restarts.owns(batch, watermark) && (model.feed().isPresent() || Double.isFinite(resumedAt));
        for (int row = 0; refused && row < batch.size(); row++) {
            tally.refuse(Fate.RESTARTED, batch, row, newest);
        }
        return refused;
    }

    /** Routes the batch's readings from a row on. */
    void route(Readings batch, int from, int mostParticles, List<Round> rounds) {
        Layout known = Objects.requireNonNull(layout);
        DoublePredicate onAxis = known.labels()::holds;
        double before = watermark;
        Spans spans = new Spans(cohortSize, batch.time());
        for (int row = from; row < batch.size(); row++) {
            double time = batch.time()[row];
            if (time < watermark && batch.isFinite(row)) {
                tally.refuse(time < resumedAt ? Fate.OVERLAPPING : Fate.LATE, batch, row, watermark + known.lateness());
                continue;
            }
            int particle = roster.admit(batch, row, onAxis, mostParticles, tally);
            if (particle >= 0 && (clock == null || clock.passes(particle, batch, row))) {
                int alike = roster.follow(batch, row, clock == null ? Integer.MAX_VALUE : clock.room(time));
                if (clock != null && alike > 0) {
                    clock.pass(particle + 1, alike, time);
                }
                spans.add(row, particle, 1 + alike);
                newest = Math.max(newest, time);
                row += alike;
            }
            watermark = Math.max(watermark, (clock == null ? newest : clock.now()) - known.lateness());
        }
        if (clock != null) {
            clock.vindicated().ifPresent(held -> rounds.add(release(held, before)));
        }
        if (from < batch.size()) {
            rounds.add(round(batch, spans, watermark, watermark > before));
        }
    }

    void flush(List<Round> rounds) {
        if (clock != null) {
            clock.rejectHeld();
        }
        watermark = Math.max(watermark, Math.nextUp(newest));
        Readings none = new Readings.Builder(0, dimension).build();
        rounds.add(round(none, new Spans(cohortSize, none.time()), Double.POSITIVE_INFINITY, true));
    }

    double[] labels() {
        return (first == null ? roster : first.roster()).labels();
    }

    int particles() {
        return (first == null ? roster : first.roster()).size();
    }

    long run() {
        return run;
    }

    int lane() {
        return lane;
    }

    private Round release(Readings held, double mark) {
        Spans spans = new Spans(cohortSize, held.time());
        for (int row = 0; row < held.size(); row++) {
            spans.add(row, roster.find(held.id()[row]), 1);
            newest = Math.max(newest, held.time()[row]);
        }
        return round(held, spans, mark, false);
    }

    /** Cohorts with no reading are included when time has moved, to close their paths. */
    private Round round(Readings batch, Spans spans, double mark, boolean timeMoved) {
        int cohorts = roster.size() == 0 ? 0 : (roster.size() - 1) / cohortSize + 1;
        Spans.Sorted sorted = spans.sorted(cohorts);
        int[] first = sorted.first();
        List<Arrivals> arrivals = new ArrayList<>();
        for (int cohort = 0; cohort < cohorts; cohort++) {
            if (timeMoved || first[cohort] < first[cohort + 1]) {
                arrivals.add(
                        new Arrivals(lane, run, cohort, batch, sorted.spans(), first[cohort], first[cohort + 1], mark));
            }
        }
        return new Round(Objects.requireNonNull(layout), lane, run, arrivals, mark);
    }
}
