package graphon.cli;

import com.typesafe.config.ConfigFactory;
import graphon.actors.Monitor;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.ReadingNotes;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.sums.Checkpoint;
import graphon.protocol.output.Answer;
import graphon.protocol.saved.Description;
import graphon.protocol.saved.SavedSums;
import graphon.protocol.settings.Settings;
import graphon.protocol.spool.SortedReadings;
import graphon.streams.Sources;
import it.unimi.dsi.fastutil.doubles.DoubleOpenHashSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Streams files through a monitor, and asks it. One pass is enough if each run's rows are together and in order of time,
 * and the first rows span the labels. Otherwise it starts again, with the rows sorted and every label known, so that no
 * reading is lost.
 */
final class FileRun {
    private static final int SORTED_IN_MEMORY = 1 << 19;

    private final Engine engine;
    private final List<Input> inputs;
    private final Settings given;
    private final Progress progress;
    private final Optional<SavedSums> earlier;
    private final Optional<Path> saveTo;

    /** A monitor that has taken readings. */
    private record Pass(Monitor monitor, Counts counts, Optional<Checkpoint> beforeFlush) {}

    FileRun(
            Engine engine,
            List<Input> inputs,
            Settings settings,
            Optional<SavedSums> earlier,
            Optional<Path> saveTo,
            Progress progress) {
        this.earlier = earlier;
        this.saveTo = saveTo;
        this.engine = engine;
        this.inputs = inputs;
        given = settings;
        this.progress = progress;
    }

    Answer run() throws IOException {
        boolean maySort = given.model().lateness().isEmpty();
        boolean mayWiden = given.model().labels().isEmpty();
        Predicate<Counts> losing =
                counts -> (maySort && counts.of(Fate.LATE) > 0) || (mayWiden && counts.of(Fate.LABEL_OUTSIDE) > 0);
        Model model;
        try (Records records = records()) {
            model = maySort
                    ? records.settings().model().withLateness(0)
                    : records.settings().model();
            Pass pass = stream(records, model, losing, records::shareRead);
            if (!losing.test(pass.counts) || isRefused(pass.counts)) {
                return answer(pass, records);
            }
        }
        try (Records records = records()) {
            Census census = new Census(records);
            if (maySort) {
                try (SortedReadings sorted =
                        new SortedReadings(census, given.tuning().batchSize(), SORTED_IN_MEMORY)) {
                    return answer(stream(sorted, census.complete(model), counts -> false, () -> Double.NaN), records);
                }
            }
            census.forEachRemaining(batch -> {});
            model = census.complete(model);
        }
        try (Records records = records()) {
            return answer(stream(records, model, counts -> false, records::shareRead), records);
        }
    }

    private Pass stream(Iterator<Readings> batches, Model model, Predicate<Counts> hopeless, DoubleSupplier share) {
        Monitor monitor = engine.monitor(model, given.tuning(), earlier.map(SavedSums::checkpoint));
        // The source ends by itself, and is not cancelled, so that its thread is done with the input when this returns.
        AtomicBoolean stop = new AtomicBoolean();
        Iterator<Readings> untilStopped = Stream.generate(() -> batches)
                .takeWhile(rest -> !stop.get() && rest.hasNext())
                .map(Iterator::next)
                .iterator();
        engine.await(Sources.blocking(() -> untilStopped)
                .via(monitor.ingest())
                .runForeach(
                        receipt -> {
                            stop.set(hopeless.test(receipt.total()) || isRefused(receipt.total()));
                            progress.show("Reading", receipt.total().of(Fate.ACCEPTED), share);
                        },
                        engine.system()));
        // Saved before the flush, so that each particle's path goes on in the next file.
        Optional<CompletionStage<Checkpoint>> saved = saveTo.map(file -> monitor.checkpoint());
        return new Pass(monitor, engine.await(monitor.flush()).total(), saved.map(engine::await));
    }

    /** Some rejections mean that the columns were misunderstood, and then the rest is no better. */
    private boolean isRefused(Counts counts) {
        return counts.of(Fate.LABEL_MOVED) > 0
                || counts.of(Fate.RESTARTED) > 0
                || isOutsideSaved(counts)
                || (counts.of(Fate.CONFLICTING) > 0 && !given.keepsFirst());
    }

    private boolean isOutsideSaved(Counts counts) {
        return counts.of(Fate.LABEL_OUTSIDE) > 0
                && given.model().labels().isEmpty()
                && earlier.flatMap(sums -> sums.checkpoint().intake().layout()).isPresent();
    }

    private Answer answer(Pass pass, Records records) throws IOException {
        Settings settings = records.settings();
        String source = inputs.get(0).name() + (inputs.size() > 1 ? " and " + (inputs.size() - 1) + " more" : "");
        if (isRefused(pass.counts)) {
            throw new InputException(source + ": " + refusal(pass.counts, records));
        }
        progress.announce("Solving");
        Estimate estimate = engine.await(pass.monitor.estimate(settings.question()));
        Description description = earlier.map(SavedSums::description)
                .orElseGet(() -> Description.of(ConfigFactory.empty(), settings))
                .with(Optional.of(records.dialect()), records.damaged(), records.faults());
        if (estimate.population().runs() > 1 && (earlier.isPresent() || saveTo.isPresent())) {
            throw new InputException("--save and --resume follow one run through time, and these are "
                    + estimate.population().runs() + " runs. Resume with one file at a time.");
        }
        if (pass.beforeFlush.isPresent()) {
            new SavedSums(description, pass.beforeFlush.get()).write(saveTo.orElseThrow());
        }
        List<String> notes = new ArrayList<>(ReadingNotes.onDamage(description.damaged(), description.faults()));
        if (records.outside() > 0) {
            notes.add(ReadingNotes.were(records.outside()) + "outside the span of --from and --to, and not used.");
        }
        estimate = estimate.with(estimate.readings().plus(Counts.only(Fate.DAMAGED, description.damaged())), notes);
        if (estimate.findings().isEmpty()) {
            throw new InputException(source + ": " + String.join(" ", estimate.notes()));
        }
        return new Answer(
                estimate, Version.number(), source, Optional.of(records.account()), records.faults(), settings);
    }

    private String refusal(Counts counts, Records records) {
        if (counts.of(Fate.RESTARTED) > 0) {
            return "It begins before the saved sums do, or with other states, so it is no sequel to them. Leave out --resume.";
        }
        if (isOutsideSaved(counts)) {
            return "The label "
                    + Numbers.brief(
                            counts.example(Fate.LABEL_OUTSIDE).orElseThrow().label())
                    + " is outside those of the saved sums. Start again from the first file, with a --label-range that holds them all.";
        }
        DoubleFunction<String> exact = value -> Numbers.significant(value, 12);
        String read = " It was read as " + String.join("; ", records.account().sentences()) + ". ";
        return counts.example(Fate.LABEL_MOVED)
                .map(moved -> "A particle's label must stay the same, but one goes from " + exact.apply(moved.instead())
                        + " to " + exact.apply(moved.label()) + "." + read
                        + "Name another column with --label, or give --label-map.")
                .orElseGet(() -> {
                    Counts.Example twice = counts.example(Fate.CONFLICTING).orElseThrow();
                    return "The particle at label " + Numbers.significant(twice.label(), 9) + " has two states at time "
                            + records.settings().scale().show(twice.time()) + ": "
                            + exact.apply(twice.instead()) + " and " + exact.apply(twice.state()) + "." + read
                            + "If that is wrong, name the columns with --time and --id, and independent repeats with --run. "
                            + (records.account().calendar() ? "If the clocks went back, give --timezone. " : "")
                            + "To keep the first of each such pair, give --conflicts first.";
                });
    }

    private Records records() {
        return new Records(
                inputs,
                given,
                earlier.flatMap(sums -> sums.description().dialect()),
                earlier.isEmpty() && saveTo.isEmpty());
    }

    /** Passes batches on, and notes their labels. */
    private final class Census implements Iterator<Readings> {
        private final Records batches;
        private final DoubleOpenHashSet labels = new DoubleOpenHashSet();
        private long readings;
        private boolean severalRuns;

        Census(Records batches) {
            this.batches = batches;
        }

        @Override
        public boolean hasNext() {
            return batches.hasNext();
        }

        @Override
        public Readings next() {
            Readings batch = batches.next();
            for (int row = 0; row < batch.size(); row++) {
                labels.add(batch.label()[row]);
            }
            readings += batch.size();
            severalRuns |= batch.run() > 0;
            progress.show("Sorting", readings, batches::shareRead);
            return batch;
        }

        /** Runs may each have labels of their own, so only the range is that of them all. */
        Model complete(Model model) {
            LabelSpan span = LabelSpan.of(labels.toDoubleArray());
            return model.labels().isPresent()
                    ? model
                    : model.withLabels(severalRuns ? new LabelSpan(span.range(), OptionalInt.empty()) : span);
        }
    }
}
