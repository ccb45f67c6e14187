package graphon.feeds;

import graphon.actors.Failures;
import graphon.numerics.estimate.Status;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.table.Message;
import graphon.service.Feed;
import graphon.service.Registry;
import graphon.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Takes readings from an MQTT broker, and acknowledges each message once the store has it. */
public final class MqttFeed implements Feed {
    private static final String CLIENT_ID = "mqtt client-id";
    private static final long LOOK_MILLIS = 100;

    private final FeedSettings settings;
    private final Topic topic;
    private final MqttLink.Session session;
    private final Inbox inbox;
    private final CompletableFuture<Void> running;
    private boolean version5 = true;
    private boolean everConnected;

    public MqttFeed(Registry registry, FeedSettings settings) {
        this.settings = settings;
        FeedSettings.Mqtt mqtt = settings.mqtt().orElseThrow();
        Store store = registry.context().store();
        topic = Topic.of(mqtt.topic());
        session = new MqttLink.Session(
                mqtt,
                MqttLink.tls(mqtt),
                mqtt.clientId().orElseGet(() -> clientId(store)),
                store.isDurable() || mqtt.clientId().isPresent(),
                topic.filter());
        inbox = new Inbox(registry, settings, "mqtt", mqtt.toString());
        running = CompletableFuture.runAsync(
                () -> inbox.keepConnecting(this::connect), registry.context().blocking());
    }

    /** Within the 23 characters that every broker must allow. */
    private static String clientId(Store store) {
        return Optional.ofNullable(store.marks().get(CLIENT_ID)).orElseGet(() -> {
            String id =
                    "graphon" + UUID.randomUUID().toString().replace("-", "").substring(0, 16);
            store.mark(Map.of(CLIENT_ID, id)).toCompletableFuture().join();
            return id;
        });
    }

    private void connect() {
        // The window bounds messages of QoS 1. Those of QoS 0 have none, and are held back here.
        BlockingQueue<MqttLink.Arrival> queue = new ArrayBlockingQueue<>(2 * MqttLink.WINDOW);
        AtomicBoolean ended = new AtomicBoolean();
        MqttLink link = MqttLink.open(session, version5, arrival -> offer(queue, arrival, ended));
        try {
            // A lasting session's messages may come before the subscription is confirmed.
            while (!inbox.isClosed() && !link.lost().isDone()) {
                if (link.subscribed().isDone()) {
                    link.subscribed().join();
                    everConnected = true;
                    inbox.connected();
                }
                take(queue);
            }
            if (link.lost().isDone()) {
                throw new CompletionException(link.lost().join());
            }
        } catch (RuntimeException e) {
            Throwable cause = Failures.unwrap(e);
            boolean unreachable = cause.getCause() instanceof IOException;
            inbox.disconnected(String.valueOf(cause.getMessage()).replaceAll("io\\.netty\\.[\\w.$]+: ", ""));
            // A broker that knows only MQTT 3.1.1 refuses 5 in any of several ways.
            version5 = (everConnected || unreachable) ? version5 : !version5;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            ended.set(true);
            link.disconnect()
                    .get()
                    .orTimeout(2, TimeUnit.SECONDS)
                    .exceptionally(gone -> null)
                    .join();
        }
    }

    private static void offer(BlockingQueue<MqttLink.Arrival> queue, MqttLink.Arrival arrival, AtomicBoolean ended) {
        try {
            boolean taken = false;
            while (!taken && !ended.get()) {
                taken = queue.offer(arrival, LOOK_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void take(BlockingQueue<MqttLink.Arrival> queue) throws InterruptedException {
        MqttLink.Arrival first = queue.poll(LOOK_MILLIS, TimeUnit.MILLISECONDS);
        if (first != null) {
            List<MqttLink.Arrival> arrived = new ArrayList<>(List.of(first));
            queue.drainTo(arrived);
            inbox.deliver(inbox.open(arrived.stream()
                    .filter(arrival -> topic.matches(arrival.topic().getLevels()))
                    .flatMap(this::message)
                    .toList()));
            arrived.forEach(arrival -> arrival.acknowledge().run());
        }
    }

    /** A retained message comes again with every subscription. With its own time it is a repeat; stamped, it would not be. */
    private Stream<Message> message(MqttLink.Arrival arrival) {
        List<String> levels = arrival.topic().getLevels();
        return settings.stamp() && arrival.retained()
                ? Stream.empty()
                : Stream.of(new Message(
                        arrival.payload(),
                        topic.part("{system}", levels).or(settings::system).orElse("mqtt"),
                        topic.part("{id}", levels),
                        null,
                        settings.stamp() ? OptionalLong.of(arrival.millis()) : OptionalLong.empty()));
    }

    @Override
    public Status status() {
        return inbox.status();
    }

    @Override
    public void close() {
        inbox.close();
        running.join();
    }
}
