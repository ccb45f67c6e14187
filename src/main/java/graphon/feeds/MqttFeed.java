package graphon.feeds;

import graphon.numerics.estimate.Status;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.table.Message;
import graphon.service.Feed;
import graphon.service.Registry;
import graphon.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;
import org.jspecify.annotations.Nullable;

/**
 * Takes readings from an MQTT broker, and acknowledges each message once the store has it. The client must be one that
 * stops reading when we do: Mosquitto 2.0.11 sends a whole backlog at once, whatever limit it is given.
 */
public final class MqttFeed implements Feed {
    private static final String CLIENT_ID = "mqtt client-id";
    private static final int AT_LEAST_ONCE = 1;
    private static final long LOOK_MILLIS = 100;
    private static final int CONNECT_SECONDS = 10;

    /** Enough messages to share a sync of the store. */
    private static final int WAITING = 8192;

    private final FeedSettings settings;
    private final FeedSettings.Mqtt mqtt;
    private final Topic topic;
    private final String clientId;
    private final MqttConnectOptions options = new MqttConnectOptions();
    private final Inbox inbox;
    private final CompletableFuture<Void> running;

    private record Arrival(String topic, MqttMessage message, long millis) {}

    public MqttFeed(Registry registry, FeedSettings settings) {
        this.settings = settings;
        mqtt = settings.mqtt().orElseThrow();
        Store store = registry.context().store();
        topic = Topic.of(mqtt.topic());
        clientId = mqtt.clientId().orElseGet(() -> clientId(store));
        options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
        options.setCleanSession(!store.isDurable() && mqtt.clientId().isEmpty());
        options.setConnectionTimeout(CONNECT_SECONDS);
        if (!mqtt.username().isEmpty()) {
            options.setUserName(mqtt.username());
            options.setPassword(mqtt.password().toCharArray());
        }
        if (mqtt.secure()) {
            options.setSocketFactory(mqtt.tls().context().getSocketFactory());
        }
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
        try (Connection connection = new Connection()) {
            connection.run();
        } catch (MqttException | RuntimeException e) {
            inbox.disconnected(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A retained message comes again with every subscription. With its own time it is a repeat; stamped, it would not be. */
    private Stream<Message> message(Arrival arrival) {
        List<String> levels = List.of(arrival.topic.split("/", -1));
        return !topic.matches(levels) || (settings.stamp() && arrival.message.isRetained())
                ? Stream.empty()
                : Stream.of(new Message(
                        arrival.message.getPayload(),
                        topic.part("{system}", levels).or(settings::system).orElse("mqtt"),
                        topic.part("{id}", levels),
                        null,
                        settings.stamp() ? OptionalLong.of(arrival.millis) : OptionalLong.empty()));
    }

    private final class Connection implements MqttCallback, AutoCloseable {
        private final MqttAsyncClient client = new MqttAsyncClient(
                (mqtt.secure() ? "ssl://" : "tcp://") + mqtt.host() + ":" + mqtt.port(),
                clientId,
                new MemoryPersistence());
        private final BlockingQueue<Arrival> queue = new ArrayBlockingQueue<>(WAITING);
        private volatile boolean ended;

        Connection() throws MqttException {
            client.setManualAcks(true);
        }

        void run() throws MqttException, InterruptedException {
            client.setCallback(this);
            client.connect(options).waitForCompletion(TimeUnit.SECONDS.toMillis(2 * CONNECT_SECONDS));
            // A lasting session's messages may come before the subscription is confirmed.
            IMqttToken subscription = client.subscribe(topic.filter(), AT_LEAST_ONCE);
            while (!inbox.isClosed()) {
                if (ended) {
                    // Some brokers forget over a restart what they had sent, so what has come is kept.
                    store(queue.poll());
                    throw new MqttException(MqttException.REASON_CODE_CONNECTION_LOST);
                }
                if (subscription.isComplete() && subscription.getException() == null) {
                    if (subscription.getGrantedQos()[0] == MqttException.REASON_CODE_SUBSCRIBE_FAILED) {
                        throw new IllegalStateException("the broker refuses the topic " + topic.filter());
                    }
                    inbox.connected();
                }
                take();
            }
            // Behind the acknowledgements that are still to be sent.
            ended = true;
            client.disconnect(TimeUnit.SECONDS.toMillis(1))
                    .waitForCompletion(TimeUnit.SECONDS.toMillis(CONNECT_SECONDS));
        }

        private void take() throws InterruptedException, MqttException {
            for (Arrival arrival : store(queue.poll(LOOK_MILLIS, TimeUnit.MILLISECONDS))) {
                client.messageArrivedComplete(arrival.message.getId(), arrival.message.getQos());
            }
        }

        /** Stores a message and those that wait behind it, and returns them. */
        private List<Arrival> store(@Nullable Arrival first) {
            List<Arrival> arrived = new ArrayList<>();
            if (first != null) {
                arrived.add(first);
                queue.drainTo(arrived);
                inbox.deliver(inbox.open(
                        arrived.stream().flatMap(MqttFeed.this::message).toList()));
            }
            return arrived;
        }

        @Override
        public void messageArrived(String name, MqttMessage message) throws InterruptedException {
            Arrival arrival = new Arrival(name, message, System.currentTimeMillis());
            for (boolean taken = false; !taken && !ended && client.isConnected(); ) {
                taken = queue.offer(arrival, LOOK_MILLIS, TimeUnit.MILLISECONDS);
            }
        }

        @Override
        public void connectionLost(Throwable cause) {
            ended = true;
        }

        @Override
        public void deliveryComplete(IMqttDeliveryToken neverSent) {}

        @Override
        public void close() throws MqttException {
            ended = true;
            client.disconnectForcibly(0, TimeUnit.SECONDS.toMillis(1), client.isConnected());
            client.close(true);
        }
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
