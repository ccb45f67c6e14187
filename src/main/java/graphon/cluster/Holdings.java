package graphon.cluster;

import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import graphon.actors.Failures;
import graphon.feeds.KafkaFeed;
import graphon.protocol.settings.FeedSettings;
import graphon.service.Feed;
import graphon.service.Registry;
import graphon.store.Claims;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The systems that this node owns, each with the Kafka topics that feed it. */
final class Holdings {
    private static final Logger LOG = LoggerFactory.getLogger(Holdings.class);

    private final Registry registry;
    private final Claims claims;
    private final FeedSettings brokers;
    private final String node;
    private final CompletableFuture<Node.Local> local;
    private final Map<String, Feed> feeds = new ConcurrentHashMap<>();

    Holdings(Registry registry, Claims claims, FeedSettings brokers, String node, CompletableFuture<Node.Local> local) {
        this.registry = registry;
        this.claims = claims;
        this.brokers = brokers;
        this.node = node;
        this.local = local;
    }

    CompletableFuture<Void> open(String name) {
        return close(name)
                .thenRunAsync(
                        () -> {
                            claims.claim(name);
                            registry.adopt(name);
                            brokers.feeding(name).ifPresent(own -> feeds.put(name, new KafkaFeed(registry, own)));
                        },
                        registry.context().blocking())
                .whenComplete((done, failure) -> {
                    if (failure != null) {
                        LOG.warn(
                                "Cannot open the system {}: {}",
                                name,
                                Failures.unwrap(failure).getMessage());
                    }
                });
    }

    CompletableFuture<Void> close(String name) {
        return CompletableFuture.runAsync(
                () -> {
                    Optional.ofNullable(feeds.remove(name)).ifPresent(Feed::close);
                    registry.handOver(name, claims.holds(name));
                    claims.release(name);
                },
                registry.context().blocking());
    }

    boolean holds(String name) {
        return claims.holds(name);
    }

    CompletionStage<HttpResponse> answer(CompletionStage<Void> opened, HttpRequest request) {
        return local.thenCompose(
                routes -> opened.thenCompose(done -> routes.answer(request)).exceptionally(routes::failure));
    }

    String state(String name) {
        return registry.find(name)
                .map(system -> system.state().json().with("node", node).compact())
                .orElse("");
    }

    List<Feed> feeds() {
        return List.copyOf(feeds.values());
    }
}
