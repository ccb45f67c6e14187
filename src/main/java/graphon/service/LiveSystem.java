package graphon.service;

import akka.Done;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import com.typesafe.config.Config;
import graphon.actors.Failures;
import graphon.actors.Monitor;
import graphon.actors.Placement;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.changes.Change;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimator;
import graphon.numerics.estimate.Question;
import graphon.numerics.estimate.ReadingNotes;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Population;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.numerics.sums.Checkpoint;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.output.Answer;
import graphon.protocol.read.Account;
import graphon.protocol.read.Dialect;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.saved.Description;
import graphon.protocol.settings.Settings;
import graphon.store.Store;
import graphon.store.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One named system of the service: its settings, its sums, and what has become of its readings. */
public final class LiveSystem {
    private static final Logger LOG = LoggerFactory.getLogger(LiveSystem.class);
    private static final int REPLAYED_AT_ONCE = 8;

    private final String name;
    private final Store store;
    private final Placement placement;
    private final Registry.Context context;
    private final Ledger ledger;
    private final Questions questions;
    private Settings settings;
    private Description description;
    private @Nullable Journal journal;
    private CompletableFuture<Void> described = CompletableFuture.completedFuture(null);
    private boolean deleted;
    private boolean moved;

    LiveSystem(
            String name,
            Settings settings,
            Description description,
            Store store,
            Placement placement,
            Registry.Context context) {
        this.name = name;
        this.settings = settings;
        this.description = description;
        this.store = store;
        this.placement = placement;
        this.context = context;
        ledger = new Ledger(new Pulse(context.nanos(), context.serve().staleAfter()));
        questions = new Questions(this, context.nanos());
    }

    /** Goes on from the store, and blocks until every entry is in the sums again. */
    void restore(Store.Kept kept) {
        if (kept.last() == 0) {
            return;
        }
        kept.checkpoint().ifPresent(ledger::restore);
        Journal restored = start(kept.checkpoint(), kept.last());
        Source.from(kept.entries())
                .mapAsync(
                        Math.min(REPLAYED_AT_ONCE, settings().tuning().mostWaiting()),
                        entry -> noted(restored.replay(entry), entry.batch().isEmpty()))
                .runWith(Sink.ignore(), context.actors())
                .exceptionally(failedAgain -> Done.getInstance())
                .toCompletableFuture()
                .join();
    }

    public Questions questions() {
        return questions;
    }

    public Ledger ledger() {
        return ledger;
    }

    public synchronized Settings settings() {
        return settings;
    }

    public synchronized SystemState state() {
        return ledger.state(name, description.damaged());
    }

    public synchronized boolean isDeleted() {
        return deleted;
    }

    /** The model is part of the sums, so it cannot change once there are any. */
    synchronized CompletionStage<Void> configure(Config own, Settings next) {
        Settings meant = next.forCalendar(settings.scale().calendar());
        if (journal != null && !meant.model().equals(settings.model())) {
            throw new Refusal(
                    Refusal.Kind.CLASH,
                    "The system " + name + " has readings, so its topology, ring-length, state-period, graphon, "
                            + "label-range, lateness and max-gap cannot change. Delete it first, or use another name.");
        }
        settings = meant;
        return describe(
                Description.of(own, meant).with(description.dialect(), description.damaged(), description.faults()));
    }

    synchronized ReadOptions reading(Config given) {
        ReadOptions options = settings.with(given).reading();
        return description.dialect().map(options::after).orElse(options);
    }

    /** Notes how an input is written, and refuses one that cannot be a sequel to those before. It may block. */
    public void begin(Dialect dialect) {
        noteDialect(dialect).toCompletableFuture().join();
    }

    private synchronized CompletionStage<Void> noteDialect(Dialect dialect) {
        Optional<Dialect> earlier = description.dialect();
        earlier.ifPresent(known -> known.checkSequel(dialect.account()));
        if (dialect.account().form().equals(Account.MATRIX)
                && earlier.filter(known -> !known.account().form().equals(Account.MATRIX))
                        .isPresent()) {
            throw new InputException(
                    "This system's readings came with a header, and these have none. Repeat the header in every request.");
        }
        if (earlier.isEmpty()) {
            settings = settings.forCalendar(dialect.account().calendar());
        }
        boolean same = earlier.equals(Optional.of(dialect)) && !described.isCompletedExceptionally();
        return same ? described : describe(description.with(Optional.of(dialect), 0, List.of()));
    }

    /** Batches are taken in the order of the calls. */
    public synchronized CompletionStage<Receipt> add(Readings batch) {
        return noted(journal().add(batch), false);
    }

    public synchronized CompletionStage<Receipt> flush(OptionalLong run) {
        return journal == null
                ? CompletableFuture.completedFuture(new Receipt(Counts.NONE, Counts.NONE))
                : noted(journal().flush(run), true);
    }

    public synchronized void damaged(long readings, List<String> faults) {
        if (readings > 0 && !deleted) {
            var _ = describe(description.with(description.dialect(), readings, faults));
        }
    }

    CompletionStage<Answer> solve(Config question) {
        Settings asked = settings().with(question);
        return estimate(asked.question()).thenApply(estimate -> caption(estimate, asked));
    }

    synchronized CompletableFuture<Void> checkpoint() {
        return journal == null || ledger.failure().isPresent()
                ? CompletableFuture.completedFuture(null)
                : journal.checkpoint();
    }

    /** Completes when nothing more of it will be written. */
    synchronized CompletableFuture<Void> stop() {
        deleted = true;
        return journal == null ? CompletableFuture.completedFuture(null) : journal.stop();
    }

    /** As {@link #stop}, but requests are told to try again. */
    CompletableFuture<Void> handOver(boolean withCheckpoint) {
        CompletableFuture<Void> saved;
        synchronized (this) {
            saved = withCheckpoint ? checkpoint() : CompletableFuture.completedFuture(null);
            moved = true;
            deleted = true;
        }
        return saved.thenCompose(done -> stop());
    }

    static Refusal moving(String name) {
        return new Refusal(Refusal.Kind.UNAVAILABLE, "The system " + name + " is moving to another node. Try again.");
    }

    boolean isStored() {
        return store.isDurable();
    }

    private CompletionStage<Void> describe(Description next) {
        if (deleted) {
            throw refusal();
        }
        description = next;
        ledger.touch();
        described = store.describe(name, next).toCompletableFuture();
        return described;
    }

    private synchronized CompletionStage<Estimate> estimate(Question question) {
        return journal == null
                ? CompletableFuture.completedFuture(
                        new Estimator(new Snapshot(Counts.NONE, Population.NONE, Optional.empty())).answer(question))
                : journal().monitor().estimate(question).exceptionally(failure -> {
                    throw isDeleted() ? refusal() : new java.util.concurrent.CompletionException(failure);
                });
    }

    private synchronized Answer caption(Estimate estimate, Settings asked) {
        return new Answer(
                estimate.with(
                        estimate.readings().plus(Counts.only(Fate.DAMAGED, description.damaged())),
                        ReadingNotes.onDamage(description.damaged(), description.faults())),
                context.version(),
                name,
                description.dialect().map(Dialect::account),
                description.faults(),
                asked);
    }

    private Journal journal() {
        if (deleted || ledger.failure().isPresent()) {
            throw refusal();
        }
        return journal == null ? start(Optional.empty(), 0) : journal;
    }

    private synchronized Journal start(Optional<Checkpoint> from, long last) {
        Model model = settings.model().asFeed(context.serve().limits().particles());
        journal = new Journal(
                name,
                store,
                Monitor.start(context.actors(), model, settings.tuning(), from, this::changed, placement),
                last,
                settings.tuning().mostWaiting(),
                context);
        return journal;
    }

    private synchronized Refusal refusal() {
        if (moved) {
            return moving(name);
        }
        return ledger.failure()
                .map(failure -> new Refusal(
                        Refusal.Kind.FAILED,
                        "The system " + name + " has failed: " + failure + " Delete it to start again."))
                .orElseGet(() -> new Refusal(Refusal.Kind.UNKNOWN, "The system " + name + " has been deleted."));
    }

    private CompletionStage<Receipt> noted(CompletionStage<Receipt> receipt, boolean flush) {
        return receipt.handle((taken, thrown) -> {
            if (thrown != null) {
                throw failure(Failures.unwrap(thrown));
            }
            ledger.note(taken, flush);
            return taken;
        });
    }

    private RuntimeException failure(Throwable cause) {
        if (cause instanceof StoreException || cause instanceof Refusal) {
            return (RuntimeException) cause;
        }
        if (!isDeleted()
                && ledger.fail(cause instanceof InputException ? String.valueOf(cause.getMessage()) : cause + ".")) {
            LOG.error(
                    "The system {} has failed: {}",
                    name,
                    cause.getMessage(),
                    cause instanceof InputException ? null : cause);
        }
        return refusal();
    }

    private void changed(Change change) {
        LOG.warn(
                "The coupling of {} changed by {} at {}",
                name,
                Numbers.percent(change.size()),
                settings().scale().show(change.time()));
        ledger.note(change);
    }
}
