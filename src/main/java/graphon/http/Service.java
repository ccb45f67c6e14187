package graphon.http;

import akka.actor.typed.ActorSystem;
import com.typesafe.config.Config;
import graphon.feeds.KafkaFeed;
import graphon.feeds.MqttFeed;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.settings.ServeSettings;
import graphon.protocol.settings.Settings;
import graphon.service.Feed;
import graphon.service.Registry;
import graphon.store.Folder;
import graphon.store.NoStore;
import graphon.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;

/** The whole service: its store, its systems, its feeds and its port. They close in the opposite order. */
public final class Service implements AutoCloseable {
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final Registry registry;
    private final Server server;

    /** {@code given} are the settings that the user gave, without the defaults. */
    public Service(Config given, ActorSystem<?> actors, String version, LongSupplier nanos) {
        Settings settings = Settings.of(given);
        ServeSettings serve = ServeSettings.of(settings);
        FeedSettings brokers = FeedSettings.of(settings);
        Server.checkExposure(serve);
        try {
            ExecutorService blocking = Executors.newCachedThreadPool();
            closers.push(blocking::shutdown);
            Store store = serve.data().<Store>map(Folder::open).orElseGet(NoStore::new);
            closers.push(store::close);
            registry = new Registry(given, new Registry.Context(actors, blocking, store, serve, version, nanos));
            closers.push(registry::close);
            List<Feed> feeds = new ArrayList<>();
            closers.push(() -> feeds.forEach(Feed::close));
            brokers.mqtt().ifPresent(mqtt -> feeds.add(new MqttFeed(registry, brokers)));
            brokers.kafka().ifPresent(kafka -> feeds.add(new KafkaFeed(registry, brokers)));
            server = new Server(registry, feeds);
            closers.push(server::close);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public Registry registry() {
        return registry;
    }

    public String url() {
        return server.url();
    }

    Server server() {
        return server;
    }

    @Override
    public void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
