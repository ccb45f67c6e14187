package graphon.service;

import akka.actor.typed.ActorSystem;
import akka.stream.javadsl.Sink;
import com.typesafe.config.ConfigFactory;
import graphon.protocol.settings.SystemFile;
import graphon.streams.Sources;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;

/** Feeds a system whose coupling changes halfway, at a pace that can be watched, and starts anew when that has ended. */
public final class DemoFeed {
    public static final String NAME = "demo";

    private static final String PRESET = "switch";
    private static final int BATCH = 1200;
    private static final Duration BETWEEN_BATCHES = Duration.ofMillis(100);
    private static final Duration BETWEEN_RUNS = Duration.ofMinutes(2);

    private DemoFeed() {}

    public static void start(Registry registry) {
        run(registry, 1);
    }

    private static void run(Registry registry, long seed) {
        ActorSystem<?> actors = registry.context().actors();
        LiveSystem system = registry.passing(NAME, ConfigFactory.parseMap(Map.of("topology", "ring", "truth", PRESET)));
        var _ = Sources.simulation(
                        SystemFile.load(PRESET, ConfigFactory.empty()).system(), seed, BATCH)
                .throttle(1, BETWEEN_BATCHES)
                .mapAsync(1, system::add)
                .runWith(Sink.ignore(), actors)
                .thenCompose(done -> system.flush(OptionalLong.empty()))
                .thenAccept(receipt -> actors.scheduler()
                        .scheduleOnce(BETWEEN_RUNS, () -> run(registry, seed + 1), actors.executionContext()));
    }
}
