package graphon.http;

import akka.actor.typed.ActorSystem;
import com.typesafe.config.Config;
import graphon.cluster.Node;
import graphon.feeds.KafkaFeed;
import graphon.feeds.MqttFeed;
import graphon.protocol.settings.ClusterSettings;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.settings.ServeSettings;
import graphon.protocol.settings.Settings;
import graphon.service.Feed;
import graphon.service.Registry;
import graphon.store.Folder;
import graphon.store.NoStore;
import graphon.store.Postgres;
import graphon.store.SqlStore;
import graphon.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The whole service: its store, its systems, its feeds and its port. They close in the opposite order. */
public final class Service implements AutoCloseable {
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final Registry registry;
    private final Server server;
    private final Optional<Node> node;

    /** {@code given} are the settings that the user gave, without the defaults. */
    public Service(Config given, ActorSystem<?> actors, String version, LongSupplier nanos) {
        Settings settings = Settings.of(given);
        ServeSettings serve = ServeSettings.of(settings);
        FeedSettings brokers = FeedSettings.of(settings);
        Optional<ClusterSettings> cluster = ClusterSettings.of(settings);
        Server.checkExposure(serve);
        try {
            ExecutorService blocking = Executors.newCachedThreadPool();
            closers.push(blocking::shutdown);
            Optional<SqlStore> shared = cluster.map(own -> Postgres.open(own.database()));
            Store store = shared.or(() -> serve.data().map(Folder::open))
                    .<Store>map(kept -> kept)
                    .orElseGet(NoStore::new);
            closers.push(store::close);
            registry = new Registry(
                    given, new Registry.Context(actors, blocking, store, serve, version, nanos), shared.isPresent());
            closers.push(registry::close);
            node = cluster.map(own -> new Node(registry, shared.orElseThrow().claims(), own, brokers));
            node.ifPresent(own -> closers.push(own::close));
            server = new Server(
                    registry, node.<Supplier<List<Feed>>>map(own -> own::feeds).orElseGet(() -> feeds(brokers)), node);
            closers.push(server::close);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Supplier<List<Feed>> feeds(FeedSettings brokers) {
        List<Feed> feeds = new ArrayList<>();
        closers.push(() -> feeds.forEach(Feed::close));
        brokers.mqtt().ifPresent(mqtt -> feeds.add(new MqttFeed(registry, brokers)));
        brokers.kafka().ifPresent(kafka -> feeds.add(new KafkaFeed(registry, brokers)));
        return () -> feeds;
    }

    /** Completes if it is a node, and has left its cluster or been removed from it. */
    public CompletionStage<Void> removed() {
        return node.map(Node::removed).orElseGet(CompletableFuture::new);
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
