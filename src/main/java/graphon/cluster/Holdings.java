package graphon.cluster;

import akka.actor.typed.javadsl.ActorContext;
import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import graphon.actors.Failures;
import graphon.actors.ParticleActors;
import graphon.feeds.KafkaFeed;
import graphon.protocol.settings.ClusterSettings;
import graphon.protocol.settings.FeedSettings;
import graphon.service.Feed;
import graphon.service.Registry;
import graphon.store.Claims;
import graphon.streams.KernelSumFlow;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The systems that this node owns, each with the Kafka topics that feed it and the shares of its particles. */
final class Holdings {
    private static final Logger LOG = LoggerFactory.getLogger(Holdings.class);

    private final Registry registry;
    private final Claims claims;
    private final FeedSettings brokers;
    private final ClusterSettings cluster;
    private final CompletableFuture<Node.Local> local;
    private final Map<String, Feed> feeds = new ConcurrentHashMap<>();
    private final Map<String, Shares> shares = new ConcurrentHashMap<>();

    Holdings(
            Registry registry,
            Claims claims,
            FeedSettings brokers,
            ClusterSettings cluster,
            CompletableFuture<Node.Local> local) {
        this.registry = registry;
        this.claims = claims;
        this.brokers = brokers;
        this.cluster = cluster;
        this.local = local;
    }

    CompletableFuture<Void> open(String name) {
        return close(name)
                .thenRunAsync(
                        () -> {
                            claims.claim(name);
                            registry.adopt(name, (monitor, start) -> place(name, monitor, start));
                            // Its counts would be short of what was acknowledged.
                            if (!holds(name)) {
                                throw Shares.moving(name);
                            }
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

    private KernelSumFlow.Particles place(String name, ActorContext<?> monitor, ParticleActors.Start start) {
        SpreadParticles particles = new SpreadParticles(monitor, start, name, cluster.spreading());
        shares.put(name, particles.shares());
        return particles;
    }

    CompletableFuture<Void> close(String name) {
        return CompletableFuture.runAsync(
                () -> {
                    Optional.ofNullable(feeds.remove(name)).ifPresent(Feed::close);
                    registry.handOver(name, holds(name));
                    shares.remove(name);
                    claims.release(name);
                },
                registry.context().blocking());
    }

    /** Whether it still has the system, and all of its particles. */
    boolean holds(String name) {
        return claims.holds(name)
                && Optional.ofNullable(shares.get(name)).filter(Shares::areLost).isEmpty();
    }

    CompletionStage<HttpResponse> answer(CompletionStage<Void> opened, HttpRequest request) {
        return local.thenCompose(
                routes -> opened.thenCompose(done -> routes.answer(request)).exceptionally(routes::failure));
    }

    String state(String name) {
        return registry.find(name)
                .map(system -> system.state()
                        .json()
                        .with("node", cluster.toString())
                        .with(
                                "shares",
                                Optional.ofNullable(shares.get(name))
                                        .map(Shares::nodes)
                                        .orElse(List.of()))
                        .compact())
                .orElse("");
    }

    List<Feed> feeds() {
        return List.copyOf(feeds.values());
    }
}
