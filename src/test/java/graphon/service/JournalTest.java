package graphon.service;

import static org.assertj.core.api.Assertions.assertThat;

import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.Behaviors;
import com.typesafe.config.ConfigFactory;
import graphon.actors.Monitor;
import graphon.numerics.intake.Readings;
import graphon.protocol.settings.ServeSettings;
import graphon.protocol.settings.Settings;
import graphon.store.NoStore;
import graphon.store.Store;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JournalTest {
    private final ActorSystem<Void> actors = ActorSystem.create(Behaviors.empty(), "journal");
    private final AtomicLong nanos = new AtomicLong();
    private final AtomicInteger checkpointsBegun = new AtomicInteger();

    @AfterEach
    void stop() {
        actors.terminate();
    }

    private Store storeThatTakes(Duration writing) {
        return (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (store, method, arguments) -> {
                    checkpointsBegun.addAndGet(method.getName().equals("barrier") ? 1 : 0);
                    nanos.addAndGet(method.getName().equals("checkpoint") ? writing.toNanos() : 0);
                    return method.getName().equals("isDurable") ? true : method.invoke(new NoStore(), arguments);
                });
    }

    private void addAfter(long millis, Journal journal) {
        nanos.addAndGet(Duration.ofMillis(millis).toNanos());
        journal.add(Readings.frame(nanos.get() / 1e9, new double[] {0, 1}, new double[] {1, 2}))
                .toCompletableFuture()
                .join();
    }

    @ParameterizedTest
    @CsvSource({"200, 1000", "3000, 3000"})
    void checkpointsRestForASecondOrAsLongAsWritingTook(long writing, long rest) {
        Settings settings = Settings.of(ConfigFactory.parseString("serve.checkpoint-every = 1"));
        Store store = storeThatTakes(Duration.ofMillis(writing));
        Journal journal = new Journal(
                "lake",
                store,
                Monitor.start(actors, settings.model(), settings.tuning(), Optional.empty(), change -> {}),
                0,
                settings.tuning().mostWaiting(),
                new Registry.Context(actors, Runnable::run, store, ServeSettings.of(settings), "test", nanos::get));
        addAfter(0, journal);
        journal.checkpoint().join();

        addAfter(rest - 1, journal);
        assertThat(checkpointsBegun).hasValue(1);
        addAfter(1, journal);
        assertThat(checkpointsBegun).hasValue(2);
    }
}
