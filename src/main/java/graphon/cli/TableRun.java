package graphon.cli;

import graphon.actors.Monitor;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.LabelSpan;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.protocol.settings.Settings;
import graphon.protocol.spool.SortedReadings;
import graphon.protocol.table.TableAccount;
import graphon.protocol.table.TableReader;
import graphon.streams.Sources;
import it.unimi.dsi.fastutil.doubles.DoubleOpenHashSet;
import java.io.IOException;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Streams a table through a monitor. One pass is enough if its rows are in order of time and its first rows span the
 * labels. Otherwise it starts again, with the rows sorted and every label known, so that no reading is lost.
 */
final class TableRun {
    private static final int SORTED_IN_MEMORY = 1 << 19;
    private static final double MANY_CONFLICTS = 0.01;

    private final Engine engine;
    private final Input input;
    private final Settings settings;
    private final Progress progress;

    /** A monitor that has taken the whole table. */
    record Result(Monitor monitor, TableAccount account, Counts counts) {}

    TableRun(Engine engine, Input input, Settings settings, Progress progress) {
        this.engine = engine;
        this.input = input;
        this.settings = settings;
        this.progress = progress;
    }

    Result run() throws IOException {
        Model given = settings.model();
        boolean maySort = given.lateness().isEmpty();
        Model model = maySort ? given.withLateness(0) : given;
        Predicate<Counts> losing = counts -> (maySort && counts.of(Fate.LATE) > 0)
                || (given.labels().isEmpty() && counts.of(Fate.LABEL_OUTSIDE) > 0);
        TableReader reader = reader();
        Result result = stream(reader, model, reader.account(), losing, input::shareRead);
        if (losing.test(result.counts)) {
            result = again(model, maySort, reader.account());
        }
        return checked(result);
    }

    private Result again(Model model, boolean sort, TableAccount account) throws IOException {
        Census census = new Census(reader());
        if (!sort) {
            census.forEachRemaining(batch -> {});
            return stream(reader(), census.complete(model), account, counts -> false, input::shareRead);
        }
        try (SortedReadings sorted =
                new SortedReadings(census, settings.tuning().batchSize(), SORTED_IN_MEMORY)) {
            return stream(sorted, census.complete(model), account, counts -> false, () -> Double.NaN);
        }
    }

    private TableReader reader() throws IOException {
        return new TableReader(
                input.open(), settings.columns(), settings.tuning().batchSize());
    }

    private Result stream(
            Iterator<Readings> batches,
            Model model,
            TableAccount account,
            Predicate<Counts> hopeless,
            DoubleSupplier share) {
        Monitor monitor = engine.monitor(model, settings.tuning());
        // The source ends by itself, and is not cancelled, so that its thread is done with the input when this returns.
        AtomicBoolean stop = new AtomicBoolean();
        Iterator<Readings> untilStopped = Stream.generate(() -> batches)
                .takeWhile(rest -> !stop.get() && rest.hasNext())
                .map(Iterator::next)
                .iterator();
        engine.await(Sources.blocking(() -> untilStopped)
                .via(monitor.ingest())
                .runForeach(
                        counts -> {
                            stop.set(hopeless.test(counts));
                            progress.show("Reading", counts.of(Fate.ACCEPTED), share.getAsDouble());
                        },
                        engine.system()));
        return new Result(monitor, account, engine.await(monitor.flush()));
    }

    /** Some rejections mean that the columns were misunderstood, and then the rest is no better. */
    private static Result checked(Result result) {
        long conflicts = result.counts.of(Fate.CONFLICTING);
        if (conflicts > MANY_CONFLICTS * result.counts.of(Fate.ACCEPTED)) {
            throw new InputException(Numbers.count(conflicts)
                    + " readings give a particle a second, different state at one time. It was read as "
                    + String.join("; ", result.account.sentences())
                    + ". If that is wrong, name the columns with --time and --id. "
                    + "If the table holds several runs, split it.");
        }
        if (result.counts.of(Fate.LABEL_MOVED) > 0) {
            throw new InputException("A particle's label must stay the same, but it changes in "
                    + Numbers.count(result.counts.of(Fate.LABEL_MOVED)) + " readings. The label was taken from "
                    + result.account.label() + "; name another column with --label.");
        }
        return result;
    }

    /** Passes batches on, and notes their labels. */
    private final class Census implements Iterator<Readings> {
        private final Iterator<Readings> batches;
        private final DoubleOpenHashSet labels = new DoubleOpenHashSet();
        private long readings;

        Census(Iterator<Readings> batches) {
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
            progress.show("Sorting", readings, input.shareRead());
            return batch;
        }

        Model complete(Model model) {
            return model.labels().isPresent() ? model : model.withLabels(LabelSpan.of(labels.toDoubleArray()));
        }
    }
}
