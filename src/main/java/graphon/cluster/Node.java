package graphon.cluster;

import akka.actor.CoordinatedShutdown;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import akka.cluster.Cluster;
import akka.cluster.sharding.typed.javadsl.ClusterSharding;
import akka.cluster.sharding.typed.javadsl.Entity;
import akka.cluster.sharding.typed.javadsl.EntityTypeKey;
import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.protocol.output.Tree;
import graphon.protocol.settings.ClusterSettings;
import graphon.protocol.settings.FeedSettings;
import graphon.service.Feed;
import graphon.service.Refusal;
import graphon.service.Registry;
import graphon.store.Claims;
import graphon.store.StoreException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This service as one node of an Akka cluster. Each system has one {@link Owner}, to which any node passes its requests. */
public final class Node implements AutoCloseable {
    /** Of the actor system, which all nodes must share. */
    public static final String NAME = "graphon";

    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final EntityTypeKey<Owner.Command> SYSTEMS = EntityTypeKey.create(Owner.Command.class, "system");
    private static final Duration JOINING = Duration.ofMinutes(2);
    private static final Duration ANSWER = Duration.ofSeconds(10);
    private static final long LOOK_SECONDS = 2;

    private final Registry registry;
    private final FeedSettings brokers;
    private final ActorSystem<?> actors;
    private final Cluster cluster;
    private final Tunnel tunnel;
    private final Holdings holdings;
    private final CompletableFuture<Local> local = new CompletableFuture<>();
    private final CompletableFuture<Void> removed = new CompletableFuture<>();
    private final Map<String, String> states = new ConcurrentSkipListMap<>();
    private final ScheduledExecutorService looking = Executors.newSingleThreadScheduledExecutor();

    /** How this node answers for its own systems. */
    public interface Local {
        CompletionStage<HttpResponse> answer(HttpRequest request);

        HttpResponse failure(Throwable cause);
    }

    /** What a node's actor system needs. */
    public static Config akka(ClusterSettings settings) {
        return ConfigFactory.parseMap(Map.of(
                        "akka.remote.artery.canonical.hostname",
                                settings.address().host(),
                        "akka.remote.artery.canonical.port", settings.address().port(),
                        "akka.remote.artery.transport", settings.isSecure() ? "tls-tcp" : "tcp",
                        "akka.cluster.seed-nodes",
                                settings.seeds().stream()
                                        .map(seed -> "akka://" + NAME + "@" + seed)
                                        .toList()))
                .withFallback(settings.tls().atPath(MutualTls.KEYS))
                .withFallback(ConfigFactory.parseResources("cluster.conf"));
    }

    /** Blocks until it is a member. The actor system must have been started with {@link #akka}. */
    public Node(Registry registry, Claims claims, ClusterSettings settings, FeedSettings brokers) {
        this.registry = registry;
        this.brokers = brokers;
        brokers.fedSystems().forEach(Registry::checkName);
        actors = registry.context().actors();
        cluster = Cluster.get(actors);
        tunnel = new Tunnel(actors);
        holdings = new Holdings(registry, claims, brokers, settings, local);
        Shares.host(actors);
        ClusterSharding.get(actors)
                .init(Entity.of(SYSTEMS, entity -> Owner.create(entity.getEntityId(), holdings))
                        .withStopMessage(new Owner.Leave()));
        CompletableFuture<Boolean> up = new CompletableFuture<>();
        cluster.registerOnMemberUp((Runnable) () -> up.complete(true));
        cluster.registerOnMemberRemoved((Runnable) () -> removed.complete(null));
        if (!up.completeOnTimeout(false, JOINING.toSeconds(), TimeUnit.SECONDS).join()) {
            throw new InputException(
                    "No cluster at " + settings.seeds()
                            + " has let this node join. Write each address exactly as that node's own --cluster does, and give all the same TLS.");
        }
        LOG.info("Joined the cluster as {}", settings);
        var _ = looking.scheduleWithFixedDelay(this::lookAtAll, 0, LOOK_SECONDS, TimeUnit.SECONDS);
    }

    public void answerWith(Local routes) {
        local.complete(routes);
    }

    /** Has a system's owner answer a request, wherever it is. */
    public CompletionStage<HttpResponse> forward(String system, HttpRequest request) {
        Registry.checkName(system);
        return ask(system, replyTo -> tunnel.send(request, replyTo))
                .thenCompose(tunnel::receive)
                .exceptionally(failure -> {
                    throw new Refusal(
                            Refusal.Kind.UNAVAILABLE,
                            "The node of the system " + system
                                    + " does not answer, and another will take over. Try again.");
                });
    }

    /** Of every system in the cluster, as its owner last gave it. */
    public List<Map<String, Object>> states() {
        return states.values().stream().map(Tree::parse).toList();
    }

    /** Those that this node reads. */
    public List<Feed> feeds() {
        return holdings.feeds();
    }

    public List<Tree> members() {
        var state = cluster.state();
        return java.util.stream.StreamSupport.stream(state.getMembers().spliterator(), false)
                .map(member -> new Tree()
                        .with("node", nameOf(member.address()))
                        .with(
                                "state",
                                state.getUnreachable().contains(member)
                                        ? "unreachable"
                                        : member.status().toString().toLowerCase(Locale.ROOT)))
                .toList();
    }

    static String nameOf(akka.actor.Address node) {
        return node.hostPort().replace(NAME + "@", "");
    }

    /** Completes when it is no longer a member, as when it has been cut off from the others. */
    public CompletionStage<Void> removed() {
        return removed;
    }

    /** Looking opens a system, so one whose node has gone gets another without waiting for a request. */
    private void lookAtAll() {
        try {
            Set<String> names =
                    new HashSet<>(registry.context().store().systems().keySet());
            names.addAll(brokers.fedSystems());
            states.keySet().retainAll(names);
            names.forEach(name -> ask(name, Wire.Look::new)
                    .thenAccept(state -> states.compute(name, (same, old) -> state.isEmpty() ? null : state)));
        } catch (StoreException e) {
            LOG.debug("The systems cannot be listed", e);
        }
    }

    private CompletionStage<String> ask(String system, Function<String, Owner.Command> message) {
        return ClusterSharding.get(actors)
                .entityRefFor(SYSTEMS, system)
                .<String>ask(
                        replyTo -> message.apply(ActorRefResolver.get(actors).toSerializationFormat(replyTo)), ANSWER);
    }

    /** Hands its systems to the other nodes, and leaves. */
    @Override
    public void close() {
        looking.shutdownNow();
        // A spread system can be saved only while its shares are there, and those on this node are about to go.
        registry.checkpoint();
        CoordinatedShutdown.get(actors)
                .runAll(CoordinatedShutdown.clusterLeavingReason())
                .toCompletableFuture()
                .join();
    }
}
