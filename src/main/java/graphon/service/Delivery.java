package graphon.service;

import com.typesafe.config.Config;
import graphon.numerics.estimate.ReadingNotes;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Receipt;
import graphon.protocol.formats.Formats;
import graphon.protocol.output.Tree;
import graphon.protocol.read.Bytes;
import graphon.protocol.read.Ids;
import graphon.protocol.read.ReadingSource;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * What became of one input's readings.
 *
 * @param damaged where its first damaged records were, and what was wrong
 */
public record Delivery(Counts readings, List<String> damaged) {
    /** Enough to keep the stages busy, and few enough that every upload fits in a monitor's queue at once. */
    private static final int BATCHES_IN_FLIGHT = 3;

    /** Streams bytes into a system, which is created if they can be read. It blocks, and so holds the sender back. */
    public static Delivery of(Registry registry, String name, InputStream bytes, Config options, Optional<String> run)
            throws IOException {
        try (ReadingSource source = Formats.open(Bytes.once(bytes), registry.reading(name, options))) {
            LiveSystem system = registry.getOrCreate(name);
            system.begin(source.dialect());
            Deque<CompletableFuture<Receipt>> inFlight = new ArrayDeque<>();
            Counts counts = Counts.NONE;
            system.ledger().sending(1);
            try {
                while (source.hasNext() || !inFlight.isEmpty()) {
                    if (source.hasNext() && inFlight.size() < BATCHES_IN_FLIGHT) {
                        registry.checkMemory();
                        Readings batch = source.next();
                        inFlight.add(system.add(batch.inRun(
                                        batch.run() + run.map(Delivery::runId).orElse(0L)))
                                .toCompletableFuture());
                    } else {
                        counts = counts.plus(inFlight.remove().join().own());
                    }
                }
            } finally {
                system.ledger().sending(-1);
                system.damaged(source.damage().readings(), source.damage().first());
            }
            return new Delivery(
                    counts.plus(Counts.only(Fate.DAMAGED, source.damage().readings())),
                    source.damage().first());
        }
    }

    /** No name is the run that has none, not even 0. */
    public static long runId(String name) {
        return Ids.of("run " + name);
    }

    public boolean restarted() {
        return readings.of(Fate.RESTARTED) > 0;
    }

    public Tree json() {
        return new Tree()
                .with("readings", readings.byName())
                .with("notes", ReadingNotes.of(readings))
                .with("damaged", damaged);
    }
}
