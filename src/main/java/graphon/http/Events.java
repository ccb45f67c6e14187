package graphon.http;

import akka.NotUsed;
import akka.http.javadsl.model.HttpEntities;
import akka.http.javadsl.model.HttpResponse;
import akka.http.javadsl.model.MediaTypes;
import akka.http.javadsl.model.sse.ServerSentEvent;
import akka.stream.KillSwitches;
import akka.stream.SharedKillSwitch;
import akka.stream.javadsl.Source;
import akka.util.ByteString;
import com.typesafe.config.Config;
import graphon.actors.Failures;
import graphon.protocol.output.EstimateJson;
import graphon.protocol.output.Tree;
import graphon.protocol.settings.RemoteSettings;
import graphon.report.Pages;
import graphon.service.FeedState;
import graphon.service.LiveSystem;
import graphon.service.Refusal;
import graphon.service.Registry;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A system's state, estimates and changes as server-sent events. A slow subscriber skips estimates, and no change. */
final class Events implements AutoCloseable {
    private static final Duration LOOK = Duration.ofMillis(200);
    private static final Duration STATE_EVERY = Duration.ofSeconds(1);

    /** A subscriber that has gone is noticed only when something is written to it. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    private final Registry registry;
    private final int most;
    private final Semaphore seats;
    private final SharedKillSwitch closing = KillSwitches.shared("events");

    Events(Registry registry) {
        this.registry = registry;
        most = registry.context().serve().limits().subscribers();
        seats = new Semaphore(most);
    }

    HttpResponse subscribe(Call call) {
        LiveSystem system = registry.get(call.system());
        Config question = call.settings(RemoteSettings.QUESTION, "view");
        system.settings().with(question);
        long seen = Guard.header(call.request(), "Last-Event-ID")
                .filter(id -> id.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .orElse(system.state().changes());
        if (seats.availablePermits() == 0) {
            throw full();
        }
        boolean asView = call.parameter("view").isPresent();
        AtomicReference<FeedState> feed = new AtomicReference<>(system.state().feed());
        Source<ServerSentEvent, ?> events = every(STATE_EVERY)
                .takeWhile(tick -> !system.isDeleted())
                .map(tick -> system.state())
                .filter(state -> feed.getAndSet(state.feed()) != state.feed() || asView)
                .map(state -> ServerSentEvent.create(state.json().compact(), "state"))
                .merge(changes(system, seen).merge(estimates(system, question, asView)), true)
                .via(closing.flow())
                // A seat is taken only once the stream runs, since only then is its end sure to be seen.
                .watchTermination((_, ended) -> {
                    if (!seats.tryAcquire()) {
                        throw full();
                    }
                    return ended.whenComplete((done, failure) -> seats.release());
                });
        return Replies.empty(200)
                .withEntity(HttpEntities.createChunked(
                        MediaTypes.TEXT_EVENT_STREAM.toContentType(),
                        events.map(event -> ((akka.http.scaladsl.model.sse.ServerSentEvent) event).encode())
                                .keepAlive(HEARTBEAT, () -> ByteString.fromString(":\n\n"))));
    }

    private Refusal full() {
        return new Refusal(Refusal.Kind.TOO_MANY, "The service is at its limit of " + most + " subscribers.");
    }

    private static Source<ServerSentEvent, ?> changes(LiveSystem system, long seen) {
        AtomicLong sent = new AtomicLong(seen);
        return every(LOOK)
                .mapConcat(tick -> system.ledger().changesAfter(sent.get()).entrySet())
                .map(change -> {
                    sent.set(change.getKey());
                    return ServerSentEvent.create(
                            EstimateJson.of(change.getValue(), system.settings().scale())
                                    .compact(),
                            "change",
                            change.getKey().toString());
                });
    }

    private static Source<ServerSentEvent, ?> estimates(LiveSystem system, Config question, boolean asView) {
        AtomicReference<@Nullable ServerSentEvent> previous = new AtomicReference<>();
        return every(LOOK)
                .mapAsync(
                        1,
                        tick -> CompletableFuture.completedFuture(question)
                                .thenCompose(system.questions()::paced)
                                .thenApply(solved -> asView
                                        ? ServerSentEvent.create(
                                                solved.as(
                                                        "view",
                                                        answer -> new Tree()
                                                                .with("html", Pages.view(answer))
                                                                .compact()),
                                                "view")
                                        : ServerSentEvent.create(
                                                solved.as(
                                                        "event",
                                                        answer -> EstimateJson.of(answer)
                                                                .without("grid")
                                                                .compact()),
                                                "estimate"))
                                .exceptionally(failure -> ServerSentEvent.create(
                                        new Tree()
                                                .with(
                                                        "error",
                                                        String.valueOf(Failures.unwrap(failure)
                                                                .getMessage()))
                                                .compact(),
                                        "failure")))
                .filter(event -> !event.equals(previous.getAndSet(event)));
    }

    private static Source<NotUsed, ?> every(Duration interval) {
        return Source.tick(Duration.ZERO, interval, NotUsed.getInstance());
    }

    /** Ends every stream, which would otherwise hold up the drain. */
    @Override
    public void close() {
        closing.shutdown();
    }
}
