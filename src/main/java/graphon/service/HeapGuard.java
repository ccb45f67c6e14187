package graphon.service;

import java.time.Duration;
import java.util.function.LongSupplier;

/** A full heap would end every system, so new work is refused before that. */
final class HeapGuard {
    private static final double FULL = 0.85;
    private static final long BETWEEN_COLLECTIONS = Duration.ofMillis(500).toNanos();

    private final LongSupplier nanos;
    private long refused;

    HeapGuard(LongSupplier nanos) {
        this.nanos = nanos;
        refused = nanos.getAsLong() - BETWEEN_COLLECTIONS;
    }

    synchronized void check() {
        if (!isFull()) {
            return;
        }
        // Most of it may be garbage.
        if (nanos.getAsLong() - refused >= BETWEEN_COLLECTIONS) {
            System.gc();
            if (!isFull()) {
                return;
            }
            refused = nanos.getAsLong();
        }
        throw new Refusal(
                Refusal.Kind.UNAVAILABLE,
                "The service is short of memory. Delete a system, or give Java more, as in JAVA_OPTS=-Xmx8g.");
    }

    private static boolean isFull() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > FULL * runtime.maxMemory();
    }
}
