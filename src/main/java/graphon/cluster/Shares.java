package graphon.cluster;

import akka.actor.typed.ActorSystem;
import akka.cluster.sharding.typed.ClusterShardingSettings;
import akka.cluster.sharding.typed.ShardingEnvelope;
import akka.cluster.sharding.typed.ShardingMessageExtractor;
import akka.cluster.sharding.typed.javadsl.ClusterSharding;
import akka.cluster.sharding.typed.javadsl.Entity;
import akka.cluster.sharding.typed.javadsl.EntityTypeKey;
import graphon.actors.Failures;
import graphon.actors.ParticleActors;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Rank;
import graphon.service.Refusal;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@link Share}s of one system, for as long as it is open here. Cohort c lives in share c mod their number. */
final class Shares {
    static final EntityTypeKey<ShareActor.Command> TYPE = EntityTypeKey.create(ShareActor.Command.class, "share");

    private static final Logger LOG = LoggerFactory.getLogger(Shares.class);

    private final String name;
    private final int count;
    private final int cohortSize;
    private final List<ShareLink> links = new CopyOnWriteArrayList<>();
    private volatile boolean ended;
    private volatile boolean lost;

    Shares(String name, int count, int cohortSize) {
        this.name = name;
        this.count = count;
        this.cohortSize = cohortSize;
    }

    /** Share k of every system is in shard k, so a system's shares spread as evenly as the shards do. */
    static void host(ActorSystem<?> system) {
        ClusterSharding.get(system)
                .init(Entity.of(TYPE, entity -> ShareActor.create())
                        .withStopMessage(new ShareActor.Stop())
                        .withSettings(ClusterShardingSettings.create(system).withNoPassivationStrategy())
                        .withMessageExtractor(
                                new ShardingMessageExtractor<
                                        ShardingEnvelope<ShareActor.Command>, ShareActor.Command>() {
                                    @Override
                                    public String entityId(ShardingEnvelope<ShareActor.Command> envelope) {
                                        return envelope.entityId();
                                    }

                                    @Override
                                    public ShareActor.Command unwrapMessage(
                                            ShardingEnvelope<ShareActor.Command> envelope) {
                                        return envelope.message();
                                    }

                                    @Override
                                    public String shardId(String entity) {
                                        return entity.substring(0, entity.indexOf('-'));
                                    }
                                }));
    }

    /** Each is sent its own cohorts, and empty ones in the others' places. */
    void open(ActorSystem<?> system, ParticleActors.Start start) {

        for (int share = 0; share < count; share++) {
            int own = share;
            List<List<Cohort.Saved>> cohorts = start.cohorts().stream()
                    .map(lane -> IntStream.range(0, lane.size())
                            .mapToObj(cohort -> of(cohort) == own ? lane.get(cohort) : empty(start))
                            .toList())
                    .toList();
            links.add(new ShareLink(
                    system,
                    ClusterSharding.get(system).entityRefFor(TYPE, share + "-" + UUID.randomUUID()),
                    new ParticleActors.Start(cohortSize, start.layout(), cohorts),
                    this::lose));
        }
        if (ended) {
            end();
        }
    }

    private Cohort.Saved empty(ParticleActors.Start start) {
        return new Cohort(start.layout().orElseThrow(), cohortSize).save();
    }

    boolean areOpen() {
        return !links.isEmpty();
    }

    boolean areLost() {
        return lost;
    }

    int count() {
        return count;
    }

    /** The share of a cohort. */
    int of(int cohort) {
        return cohort % count;
    }

    /** Those parts of some ranks that are a share's. */
    List<Rank> partOf(List<Rank> ranks, int share) {
        return ranks.stream()
                .flatMap(rank -> rank.byCohort(cohortSize).stream())
                .filter(rank -> of(rank.particle() / cohortSize) == share)
                .toList();
    }

    /** Each share's node. */
    List<String> nodes() {
        return ended
                ? List.of()
                : links.stream().flatMap(link -> link.node().stream()).toList();
    }

    void take(int share, int lane) {
        links.get(share).take(lane);
    }

    <T extends Record> CompletableFuture<T> ask(int share, ShareRequest request, Class<T> reply) {
        return links.get(share).ask(request, reply);
    }

    <T extends Record> CompletableFuture<List<T>> askAll(ShareRequest request, Class<T> reply) {
        return all(links.stream().map(link -> link.ask(request, reply)).toList());
    }

    static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> replies) {
        return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> replies.stream().map(CompletableFuture::join).toList());
    }

    private void lose(Throwable cause) {
        if (!ended) {
            lost = true;
            end();
            LOG.warn(
                    "Some of the particles of {} have lost their node, and will go on from the store: {}",
                    name,
                    Failures.unwrap(cause).getMessage());
        }
    }

    /** No share is of use without the others. */
    void end() {
        ended = true;
        links.forEach(link -> link.fail(moving(name)));
    }

    static Refusal moving(String name) {
        return new Refusal(
                Refusal.Kind.UNAVAILABLE, "The particles of " + name + " are moving to other nodes. Try again.");
    }
}
