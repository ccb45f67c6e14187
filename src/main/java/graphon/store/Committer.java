package graphon.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread that writes to a database. All that waits goes into one transaction, and so shares one sync. */
final class Committer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

    /**
     * After a failure all writes fail for this long. A batch that got in behind one that did not would make the retry
     * of that one late.
     */
    private static final long PAUSE = Duration.ofMillis(500).toNanos();

    private final Link link;
    private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    private final Job stop = new Job(connection -> {}, new CompletableFuture<>());
    private final Thread thread = new Thread(this::run, "store");
    private volatile @Nullable String fault;
    private long failedAt;

    interface Write {
        void to(Connection database) throws SQLException;
    }

    private record Job(Write write, CompletableFuture<Void> done) {}

    Committer(Link link) {
        this.link = link;
        thread.setDaemon(true);
        thread.start();
    }

    /** The callers bound how many wait. */
    CompletableFuture<Void> submit(Write write) {
        Job job = new Job(write, new CompletableFuture<>());
        jobs.add(job);
        return job.done;
    }

    Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    private void run() {
        try {
            while (!stop.done.isDone()) {
                List<Job> group = new ArrayList<>(List.of(jobs.take()));
                jobs.drainTo(group);
                if (fault == null || System.nanoTime() - failedAt > PAUSE) {
                    commit(group);
                }
                String failure = fault;
                group.forEach(job -> {
                    if (failure == null) {
                        job.done.complete(null);
                    } else {
                        job.done.completeExceptionally(new StoreException(failure));
                    }
                });
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void commit(List<Job> group) {
        try {
            Connection database = link.get();
            Sql.update(database, "BEGIN");
            for (Job job : group) {
                job.write.to(database);
            }
            Sql.update(database, "COMMIT");
            fault = null;
        } catch (SQLException | RuntimeException e) {
            if (fault == null) {
                LOG.error("The store refuses writes: {}", e.getMessage());
            }
            fault = "The store cannot be written, so nothing new is taken: " + e.getMessage()
                    + (link.isRemote() ? "" : ". Is its disk full?");
            failedAt = System.nanoTime();
            link.recover();
        }
    }

    /** Waits for the writes before it. */
    @Override
    public void close() {
        jobs.add(stop);
        stop.done.exceptionally(failure -> null).join();
    }
}
