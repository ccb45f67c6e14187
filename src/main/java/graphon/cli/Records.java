package graphon.cli;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.estimate.Period;
import graphon.numerics.intake.Readings;
import graphon.protocol.formats.Formats;
import graphon.protocol.read.Account;
import graphon.protocol.read.Dialect;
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
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The readings of several inputs in turn, within a span of time. Their runs are numbered in order of appearance. */
final class Records implements Iterator<Readings>, Closeable {
    private static final int LOCATED = 10;

    private final List<Input> inputs;
    private final ReadOptions options;
    private final Settings settings;
    private final Interval wanted;
    private final Long2LongOpenHashMap runs = new Long2LongOpenHashMap();
    private final List<String> faults = new ArrayList<>();
    private final Account first;
    private ReadingSource source;
    private int current;
    private long earlierRuns;
    private long damaged;
    private long outside;

    private interface Step<T> {
        T run() throws IOException;
    }

    /** {@code earlier} is how the readings were written that these continue. Only if {@code exact} are any left out. */
    Records(List<Input> inputs, Settings given, Optional<Dialect> earlier, boolean exact) {
        this.inputs = inputs;
        options = given.reading();
        source = open(earlier);
        first = source.account();
        settings = given.forCalendar(first.calendar());
        Period period = exact ? settings.question().period() : Period.ALL;
        wanted = new Period(period.from(), period.to(), OptionalDouble.empty()).in(0);
    }

    /** As they are meant for these inputs' times. */
    Settings settings() {
        return settings;
    }

    Account account() {
        return inputs.size() == 1 ? source.account() : first;
    }

    Dialect dialect() {
        return source.dialect();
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
        Dialect alike = source.dialect();
        try {
            close();
            inputs.get(current++).rest();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        source = open(Optional.of(alike));
    }

    private ReadingSource open(Optional<Dialect> earlier) {
        return named(() -> {
            ReadingSource next = Formats.open(
                    inputs.get(current), earlier.map(options::after).orElse(options));
            earlier.ifPresent(dialect -> dialect.checkSequel(next.account()));
            return next;
        });
    }

    private Readings inSpan(Readings batch) {
        if (Double.isInfinite(wanted.low()) && Double.isInfinite(wanted.high())) {
            return batch;
        }
        Readings kept = batch.during(time -> !(time < wanted.low() || time > wanted.high()));
        outside += batch.size() - kept.size();
        return kept;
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
