package graphon.cli;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.estimate.Period;
import graphon.numerics.intake.Readings;
import graphon.protocol.formats.Formats;
import graphon.protocol.read.Account;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.settings.Settings;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The readings of several inputs in turn, within a span of time. Their runs are numbered in order of appearance. */
final class Records implements Iterator<Readings>, Closeable {
    private static final int LOCATED = 10;

    private final List<Input> inputs;
    private final Settings settings;
    private final Interval wanted;
    private final Long2LongOpenHashMap runs = new Long2LongOpenHashMap();
    private final List<String> faults = new ArrayList<>();
    private final Account first;
    private ReadingSource source;
    private volatile int current;
    private long earlierRuns;
    private long damaged;
    private long outside;

    private interface Step<T> {
        T run() throws IOException;
    }

    Records(List<Input> inputs, Settings given) {
        this.inputs = inputs;
        source = open(given.reading());
        first = source.account();
        settings = given.forCalendar(first.calendar());
        Period period = settings.question().period();
        wanted = new Period(period.from(), period.to(), OptionalDouble.empty()).in(0);
    }

    /** As they are meant for these inputs' times. */
    Settings settings() {
        return settings;
    }

    Account account() {
        return inputs.size() == 1 ? source.account() : first;
    }

    double shareRead() {
        return (current + inputs.get(current).shareRead()) / inputs.size();
    }

    long damaged() {
        return damaged + source.damage().readings();
    }

    /** Where the first damaged records were. */
    List<String> faults() {
        String file = inputs.size() > 1 ? inputs.get(current).name() + ": " : "";
        return Stream.concat(faults.stream(), source.damage().first().stream().map(file::concat))
                .limit(LOCATED)
                .toList();
    }

    /** How many readings lay outside the span. */
    long outside() {
        return outside;
    }

    @Override
    public boolean hasNext() {
        while (!source.hasNext() && current + 1 < inputs.size()) {
            openNext();
        }
        return source.hasNext();
    }

    @Override
    public Readings next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Readings batch = named(source::next);
        runs.putIfAbsent(batch.run(), earlierRuns + runs.size());
        return inSpan(batch).inRun(runs.get(batch.run()));
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private void openNext() {
        List<String> located = faults();
        faults.clear();
        faults.addAll(located);
        damaged = damaged();
        earlierRuns += runs.size();
        runs.clear();
        ReadOptions alike = source.settled();
        named(() -> {
            source.close();
            inputs.get(current).rest();
            return current++;
        });
        source = open(alike);
        Account next = source.account();
        if (next.calendar() != first.calendar()) {
            throw new InputException("Of " + inputs.get(0).name() + " and "
                    + inputs.get(current).name() + ", only one has calendar times, so they cannot be pooled.");
        }
    }

    private ReadingSource open(ReadOptions options) {
        return named(() -> Formats.open(inputs.get(current), options));
    }

    private Readings inSpan(Readings batch) {
        if (Double.isInfinite(wanted.low()) && Double.isInfinite(wanted.high())) {
            return batch;
        }
        Readings.Builder kept = new Readings.Builder(batch.size(), batch.dimension());
        for (int row = 0; row < batch.size(); row++) {
            if (wanted.contains(batch.time()[row])) {
                kept.add(
                        batch.time()[row], batch.id()[row], batch.label()[row], batch.state(), row * batch.dimension());
            }
        }
        outside += kept.room();
        return kept.build();
    }

    private <T> T named(Step<T> step) {
        try {
            return step.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InputException e) {
            throw new InputException(inputs.get(current).name() + ": " + e.getMessage(), e);
        }
    }
}
