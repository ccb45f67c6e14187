package graphon.bench;

import graphon.feeds.Broker;
import graphon.feeds.Waiting;
import graphon.http.Running;
import graphon.numerics.intake.Fate;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/**
 * Drains one backlog of CSV messages from a broker, by the service with its store and by a bare client that only parses
 * and acknowledges them. Each does so twice, and the second time counts. bench/feeds.py runs it.
 */
public final class Feeds {
    private static double sum;

    private Feeds() {}

    public static void main(String[] arguments) throws Exception {
        String kind = arguments[0];
        int perMessage = Integer.parseInt(arguments[1]);
        int steps = Integer.parseInt(arguments[2]);
        Path folder = Path.of(arguments[3]);
        List<String> messages = Running.pieces("line", "steps = " + (steps - 1), perMessage).stream()
                .map(piece -> piece.substring(piece.indexOf('\n') + 1).strip())
                .toList();
        long readings = 20_000L * steps;
        try (Broker broker = Broker.start(kind, folder)) {
            for (String session :
                    kind.equals("kafka") ? List.<String>of() : List.of("bare0", "bare1", "ours0", "ours1")) {
                MqttAsyncClient client = mqtt(broker, session);
                connect(client);
                client.subscribe("site/+/+", 1).waitForCompletion();
                client.disconnect().waitForCompletion();
            }
            broker.publish(messages);
            for (int round = 0; round < 2; round++) {
                double bare =
                        kind.equals("kafka") ? bareKafka(broker, readings) : bareMqtt(broker, "bare" + round, readings);
                String settings = broker.settings().replace("{id}", "+") + "serve { mqtt.client-id = ours" + round
                        + ", data = \"" + folder.resolve("store" + round) + "\" }";
                try (Running service = new Running(settings)) {
                    double ours = rate(
                            () -> service.registry.all().stream()
                                    .mapToLong(
                                            system -> system.state().readings().of(Fate.ACCEPTED))
                                    .sum(),
                            readings);
                    System.out.println(sum + " " + bare + " " + ours);
                }
            }
        }
        System.exit(0);
    }

    /** Readings a second, from the first that is seen to the last twentieth: the very last wait for their partitions to fall quiet. */
    private static double rate(LongSupplier count, long readings) {
        Waiting.until(() -> count.getAsLong() > 0);
        long start = System.nanoTime();
        long first = count.getAsLong();
        Waiting.until(() -> count.getAsLong() >= 0.95 * readings);
        double rate = (count.getAsLong() - first) * 1e9 / (System.nanoTime() - start);
        Waiting.until(() -> count.getAsLong() == readings);
        return rate;
    }

    private static int parse(String message) {
        String[] rows = message.split("\n", -1);
        for (String row : rows) {
            for (String cell : row.split(",", -1)) {
                sum += Double.parseDouble(cell);
            }
        }
        return rows.length;
    }

    private static MqttAsyncClient mqtt(Broker broker, String session) throws MqttException {
        return new MqttAsyncClient("tcp://127.0.0.1:" + broker.port, session, new MemoryPersistence());
    }

    private static void connect(MqttAsyncClient client) throws MqttException {
        MqttConnectOptions options = new MqttConnectOptions();
        options.setCleanSession(false);
        client.connect(options).waitForCompletion();
    }

    private static double bareMqtt(Broker broker, String session, long readings) throws MqttException {
        AtomicLong count = new AtomicLong();
        MqttAsyncClient client = mqtt(broker, session);
        client.setCallback(new MqttCallback() {
            @Override
            public void messageArrived(String topic, MqttMessage message) {
                count.addAndGet(parse(new String(message.getPayload(), StandardCharsets.UTF_8)));
            }

            @Override
            public void connectionLost(Throwable cause) {}

            @Override
            public void deliveryComplete(IMqttDeliveryToken token) {}
        });
        connect(client);
        return rate(count::get, readings);
    }

    private static double bareKafka(Broker broker, long readings) {
        AtomicLong count = new AtomicLong();
        new Thread(() -> {
                    Map<String, Object> settings = Map.of(
                            "bootstrap.servers",
                            "127.0.0.1:" + broker.port,
                            "group.id",
                            "bare",
                            "max.poll.records",
                            20_000,
                            "enable.auto.commit",
                            false);
                    try (var consumer =
                            new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
                        consumer.assign(IntStream.range(0, 3)
                                .mapToObj(partition -> new TopicPartition(Broker.SYSTEM, partition))
                                .toList());
                        consumer.seekToBeginning(consumer.assignment());
                        while (count.get() < readings) {
                            consumer.poll(Duration.ofMillis(100))
                                    .forEach(record -> count.addAndGet(parse(record.value())));
                            consumer.commitAsync();
                        }
                    }
                })
                .start();
        return rate(count::get, readings);
    }
}
