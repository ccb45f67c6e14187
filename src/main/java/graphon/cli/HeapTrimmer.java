package graphon.cli;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Collects the whole heap whenever it has grown. Left alone, the serial collector takes all the memory that it may before it
 * looks for garbage among old objects. It leaves room after each collection, so a heap that must grow has few of them.
 */
final class HeapTrimmer {
    private static final Duration EVERY = Duration.ofMillis(100);

    private HeapTrimmer() {}

    static void start() {
        Thread.ofPlatform().name("graphon-heap").daemon().start(HeapTrimmer::watch);
    }

    private static void watch() {
        Runtime runtime = Runtime.getRuntime();
        for (long size = runtime.totalMemory(); ; LockSupport.parkNanos(EVERY.toNanos())) {
            if (runtime.totalMemory() > size) {
                System.gc();
                size = runtime.totalMemory();
            }
        }
    }
}
