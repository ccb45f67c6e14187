package graphon.feeds;

import com.typesafe.config.ConfigFactory;
import graphon.actors.Failures;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Readings;
import graphon.protocol.messages.OverloadedException;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.table.Message;
import graphon.protocol.table.Messages;
import graphon.protocol.table.Opening;
import graphon.protocol.table.TableReader;
import graphon.protocol.text.Cells;
import graphon.service.Feed;
import graphon.service.LiveSystem;
import graphon.service.Refusal;
import graphon.service.Registry;
import graphon.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a feed's messages into readings, sets the bad ones aside, and keeps the feed's status. */
final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);
    private static final Duration FIRST_WAIT = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);
    private static final int IN_FLIGHT = 8;

    private final Registry registry;
    private final List<String> fields;
    private final Optional<String> only;
    private final String kind;
    private final String address;
    private final CountDownLatch closing = new CountDownLatch(1);
    private boolean connected;
    private long messages;
    private long bad;
    private @Nullable String sample;
    private @Nullable String fault = "not connected yet";

    /** Readings of one run of one system. */
    record Parcel(String system, Readings readings) {}

    Inbox(Registry registry, FeedSettings settings, String kind, String address) {
        this.registry = registry;
        fields = settings.fields();
        only = settings.system().filter(system -> registry.isShared());
        this.kind = kind;
        this.address = address;
    }

    synchronized Feed.Status status() {
        return new Feed.Status(
                kind, address, connected, messages, bad, Optional.ofNullable(sample), Optional.ofNullable(fault));
    }

    synchronized void connected() {
        if (!connected) {
            LOG.info("Connected to {}", address);
            fault = null;
        }
        connected = true;
    }

    synchronized void disconnected(String why) {
        if (!why.equals(fault)) {
            LOG.warn("Not connected to {}: {}", address, why);
        }
        connected = false;
        fault = why;
    }

    /** Runs one connection after another until the feed is closed, and waits ever longer between those that fail at once. */
    void keepConnecting(Runnable connection) {
        for (Duration wait = FIRST_WAIT; !isClosed(); wait = longer(wait)) {
            long begun = System.nanoTime();
            connection.run();
            wait = System.nanoTime() - begun > LONGEST_WAIT.toNanos() ? FIRST_WAIT : wait;
            pause(wait);
        }
    }

    boolean isClosed() {
        return closing.getCount() == 0;
    }

    void close() {
        closing.countDown();
    }

    List<Parcel> open(List<Message> arrived) {
        Messages gathered = new Messages(fields, why -> setAside(1, why));
        arrived.forEach(gathered::add);
        synchronized (this) {
            messages += arrived.size();
        }
        List<Parcel> parcels = new ArrayList<>();
        for (Messages.Gathered table : gathered.tables()) {
            if (only.orElse(table.system()).equals(table.system())) {
                persist(table.system(), table.records(), read(table, parcels));
            } else {
                setAside(
                        table.records(),
                        "in a cluster a topic feeds one system, but a message for " + only.orElseThrow() + " names "
                                + Cells.quote(table.system()) + ".");
            }
        }
        return parcels;
    }

    /** Returns when the readings are safe, or have been set aside. */
    void deliver(List<Parcel> parcels) {
        parcels.stream()
                .collect(Collectors.groupingBy(
                        Parcel::system, LinkedHashMap::new, Collectors.mapping(Parcel::readings, Collectors.toList())))
                .forEach((name, batches) -> persist(
                        name,
                        batches.stream().mapToLong(Readings::size).sum(),
                        () -> add(registry.getOrCreate(name), batches)));
    }

    private Runnable read(Messages.Gathered table, List<Parcel> parcels) {
        Opening opening = table.opening();
        // A table can be read only once, however often the store has to be tried.
        AtomicReference<@Nullable TableReader> made = new AtomicReference<>();
        return () -> {
            ReadOptions options = registry.reading(table.system(), ConfigFactory.empty())
                    .inBatchesUpTo((long) table.records() * table.header().size());
            TableReader reader = Objects.requireNonNullElseGet(made.get(), () -> new TableReader(opening, options));
            made.set(reader);
            LiveSystem system = registry.getOrCreate(table.system());
            system.begin(reader.dialect());
            reader.forEachRemaining(batch -> parcels.add(new Parcel(table.system(), batch)));
            system.damaged(reader.damage().readings(), reader.damage().first());
            reader.damage().first().stream()
                    .findFirst()
                    .ifPresent(why -> setAside(reader.damage().faults(), "in " + table.system() + ", " + why));
        };
    }

    private void add(LiveSystem system, List<Readings> batches) {
        registry.checkMemory();
        system.ledger().sending(1);
        try {
            for (int from = 0; from < batches.size(); from += IN_FLIGHT) {
                CompletableFuture.allOf(batches.subList(from, Math.min(batches.size(), from + IN_FLIGHT)).stream()
                                .map(batch -> system.add(batch).toCompletableFuture())
                                .toArray(CompletableFuture<?>[]::new))
                        .join();
            }
        } finally {
            system.ledger().sending(-1);
        }
    }

    /** What may pass, such as a full disk, holds the feed up. What will not must never do so, and is set aside. */
    private void persist(String system, long records, Runnable work) {
        for (Duration wait = FIRST_WAIT; ; wait = longer(wait)) {
            try {
                work.run();
                heldUp(null);
                return;
            } catch (RuntimeException thrown) {
                Throwable cause = Failures.unwrap(thrown);
                if (!(cause instanceof StoreException
                        || cause instanceof OverloadedException
                        || (cause instanceof Refusal refusal && refusal.kind() == Refusal.Kind.UNAVAILABLE))) {
                    setAside(records, "in " + Cells.quote(system) + ", " + cause.getMessage());
                    return;
                }
                heldUp(cause.getMessage());
                pause(wait);
                if (isClosed()) {
                    throw thrown;
                }
            }
        }
    }

    private synchronized void heldUp(@Nullable String why) {
        fault = connected ? why : fault;
    }

    synchronized void setAside(long records, String why) {
        if (Long.highestOneBit(bad + records) > bad) {
            LOG.warn("{} set aside from {} so far; the latest: {}", Numbers.count(bad + records), address, why);
        }
        bad += records;
        sample = why;
    }

    private void pause(Duration wait) {
        try {
            var _ = closing.await(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            close();
        }
    }

    private static Duration longer(Duration wait) {
        return Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT));
    }
}
