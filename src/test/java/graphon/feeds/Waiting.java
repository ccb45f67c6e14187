package graphon.feeds;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for what another process will do. */
public final class Waiting {
    private Waiting() {}

    public static void until(Callable<Boolean> done) {
        org.awaitility.Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(2))
                .until(done);
    }
}
