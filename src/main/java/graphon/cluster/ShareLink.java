package graphon.cluster;

import akka.NotUsed;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import akka.cluster.sharding.typed.javadsl.EntityRef;
import akka.japi.Pair;
import akka.stream.BoundedSourceQueue;
import akka.stream.KillSwitches;
import akka.stream.Materializer;
import akka.stream.SharedKillSwitch;
import akka.stream.javadsl.Source;
import graphon.actors.ParticleActors;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The owner's end of the streams to and from one {@link Share}. Once it fails, every request does. */
final class ShareLink {
    /** Far more than the stream ever has under way. */
    private static final int MOST_WAITING = 1024;

    /** Longer than the cluster takes to give a node up, which fails the streams at once. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final Duration OPENING = Duration.ofSeconds(10);

    private final BoundedSourceQueue<Record> requests;
    private final SharedKillSwitch cut = KillSwitches.shared("share");
    private final Deque<CompletableFuture<byte[]>> awaited = new ArrayDeque<>();
    private final CompletableFuture<String> node = new CompletableFuture<>();

    private final IntArrayList taken = new IntArrayList();
    private final Consumer<Throwable> lost;
    private @Nullable RuntimeException failure;

    /** {@code lost} is told if the share cannot be reached, or ends. */
    ShareLink(
            ActorSystem<?> system,
            EntityRef<ShareActor.Command> share,
            ParticleActors.Start start,
            Consumer<Throwable> lost) {

        this.lost = lost;
        Pipes pipes = new Pipes(system, Materializer.matFromSystem(system));
        Pair<BoundedSourceQueue<Record>, Source<Record, NotUsed>> queue =
                Source.<Record>queue(MOST_WAITING).preMaterialize(system);
        requests = queue.first();
        String reference = pipes.offerRecords(
                Source.<Record>single(start).concat(queue.second()).via(cut.flow()));
        var _ = share.<String>ask(
                        replyTo -> new Wire.Open(
                                reference, ActorRefResolver.get(system).toSerializationFormat(replyTo)),
                        OPENING)
                .thenCompose(reply -> {
                    String[] parts = reply.split(" ", 2);
                    node.complete(parts[0]);
                    return pipes.takeRecords(parts[1])
                            .via(cut.flow())
                            .runForeach(bytes -> next().complete(bytes), system);
                })
                .whenComplete((done, cause) ->
                        lost.accept(cause == null ? new IllegalStateException("it has ended") : cause));
    }

    /** Where the share lives, once that is known. */
    Optional<String> node() {
        return node.isDone() ? Optional.of(node.join()) : Optional.empty();
    }

    <T extends Record> CompletableFuture<T> ask(ShareRequest request, Class<T> reply) {
        CompletableFuture<byte[]> bytes = new CompletableFuture<>();
        if (!send(request, bytes)) {
            lost.accept(new IllegalStateException("its stream has ended"));
        }
        // A stream notices a lost message only when another follows it.
        var _ = bytes.copy()
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(cause -> {
                    lost.accept(cause);
                    return null;
                });
        return bytes.thenApply(own -> Wire.read(own, reply));
    }

    private synchronized boolean send(ShareRequest request, CompletableFuture<byte[]> reply) {
        if (failure != null) {
            reply.completeExceptionally(failure);
            return true;
        }
        awaited.add(reply);
        ShareRequest.Envelope envelope = new ShareRequest.Envelope(taken.toIntArray(), request);
        taken.clear();
        return requests.offer(envelope).isEnqueued();
    }

    /** Goes with the next request. */
    synchronized void take(int lane) {
        taken.add(lane);
    }

    private synchronized CompletableFuture<byte[]> next() {
        return awaited.remove();
    }

    /** Ends the share, and fails all requests. */
    void fail(RuntimeException cause) {
        List<CompletableFuture<byte[]>> waiting;
        synchronized (this) {
            failure = cause;
            waiting = List.copyOf(awaited);
        }
        cut.shutdown();
        waiting.forEach(reply -> reply.completeExceptionally(cause));
    }
}
