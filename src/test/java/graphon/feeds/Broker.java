package graphon.feeds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/** A real broker in a child process on loopback, which keeps its messages in a folder. */
public abstract class Broker implements AutoCloseable {
    public static final String SYSTEM = "lake";

    final Path folder;
    public final int port = freePort();
    private Process process;

    Broker(Path folder) {
        this.folder = folder;
    }

    public static Broker start(String kind, Path folder) throws Exception {
        Broker broker = kind.equals("kafka")
                ? new Kafka(folder)
                : kind.equals("moquette") ? new Moquette(folder) : new Mosquitto(folder, "allow_anonymous true");
        broker.start();
        return broker;
    }

    /** The service's settings for this broker. */
    public abstract String settings();

    /** Rows of t,id,x, each as a message. Returns when the broker has them. */
    public abstract void publish(List<String> rows);

    abstract List<String> command() throws Exception;

    /** Whether a message that has been sent on, but not yet acknowledged, outlives a restart. */
    boolean keepsMessagesInFlight() {
        return true;
    }

    void start() throws Exception {
        process = run(command());
        Waiting.until(() -> {
            assertThat(process.isAlive())
                    .as(Files.readString(folder.resolve("log")))
                    .isTrue();
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return socket.isConnected();
            } catch (IOException notYet) {
                return false;
            }
        });
    }

    void stop() {
        process.destroy();
        process.onExit().join();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    Process run(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    static List<String> java(String... arguments) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xmx512m",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path")),
                        Stream.of(arguments))
                .toList();
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    abstract static class Mqtt extends Broker {
        Mqtt(Path folder) {
            super(folder);
        }

        @Override
        public String settings() {
            return "serve.mqtt { url = \"mqtt://127.0.0.1:" + port + "\", topic = \"site/{system}/{id}\" }\n";
        }

        @Override
        public void publish(List<String> rows) {
            publish(
                    rows.stream()
                            .map(row -> Map.entry(row.split(",", 3)[1], row))
                            .toList(),
                    false);
        }

        void publish(List<Map.Entry<String, String>> payloadsById, boolean retained) {
            MqttConnectOptions options = new MqttConnectOptions();
            options.setMaxInflight(1000);
            try (MqttAsyncClient client =
                    new MqttAsyncClient("tcp://127.0.0.1:" + port, "publisher", new MemoryPersistence())) {
                client.connect(options).waitForCompletion();
                Deque<IMqttToken> sent = new ArrayDeque<>();
                for (Map.Entry<String, String> message : payloadsById) {
                    sent.add(client.publish(
                            "site/" + SYSTEM + "/" + message.getKey(),
                            message.getValue().getBytes(StandardCharsets.UTF_8),
                            1,
                            retained));
                    if (sent.size() > 200) {
                        sent.remove().waitForCompletion();
                    }
                }
                for (IMqttToken last : sent) {
                    last.waitForCompletion();
                }
                client.disconnect().waitForCompletion();
            } catch (MqttException e) {
                throw new AssertionError(e);
            }
        }
    }

    /** From Maven. It knows only MQTT 3.1.1. */
    static final class Moquette extends Mqtt {
        Moquette(Path folder) {
            super(folder);
        }

        /** It moves each from its store to a map in memory. */
        @Override
        boolean keepsMessagesInFlight() {
            return false;
        }

        @Override
        List<String> command() throws IOException {
            Files.createDirectories(folder.resolve("config"));
            Files.writeString(
                    folder.resolve("config/moquette.conf"),
                    "host 127.0.0.1\nport " + port
                            + "\nallow_anonymous true\ntelemetry_enabled false\npersistence_enabled true\ndata_path data\nbuffer_flush_millis 0\n");
            return java("-Dmoquette.path=" + folder, "io.moquette.broker.Server");
        }
    }

    static final class Mosquitto extends Mqtt {
        private final String access;

        Mosquitto(Path folder, String access) {
            super(folder);
            this.access = access;
        }

        @Override
        List<String> command() throws IOException {
            Optional<String> program = Stream.concat(
                            Stream.of(System.getenv("PATH").split(":", -1)), Stream.of("/usr/sbin"))
                    .map(bin -> bin + "/mosquitto")
                    .filter(file -> Files.isExecutable(Path.of(file)))
                    .findFirst();
            assumeTrue(program.isPresent() || System.getenv("GRAPHON_NO_SKIPS") != null, "mosquitto is not installed");
            Files.writeString(
                    folder.resolve("conf"),
                    "user " + System.getProperty("user.name") + "\npersistence true\nmax_queued_messages 0\nlistener "
                            + port + " 127.0.0.1\n" + access + "\n");
            return List.of(program.orElseThrow(), "-c", "conf");
        }
    }

    static final class Kafka extends Broker {
        private boolean hasTopic;

        Kafka(Path folder) throws Exception {
            super(folder);
            Files.writeString(folder.resolve("server.properties"), """
                    process.roles=broker,controller
                    node.id=1
                    listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
                    controller.quorum.voters=1@127.0.0.1:%2$d
                    controller.listener.names=CONTROLLER
                    log.dirs=data
                    offsets.topic.replication.factor=1
                    offsets.topic.num.partitions=1
                    log.cleaner.dedupe.buffer.size=4000000
                    """.formatted(port, freePort()));
            assertThat(run(java(
                                    "kafka.tools.StorageTool",
                                    "format",
                                    "-t",
                                    "AAAAAAAAAAAAAAAAAAAAAg",
                                    "-c",
                                    "server.properties"))
                            .waitFor())
                    .isZero();
        }

        @Override
        List<String> command() {
            return java("kafka.Kafka", "server.properties");
        }

        @Override
        public String settings() {
            return "serve.kafka { servers = \"127.0.0.1:" + port + "\", topic = " + SYSTEM + " }\n";
        }

        @Override
        void start() throws Exception {
            super.start();
            try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", "127.0.0.1:" + port))) {
                admin.createTopics(
                                hasTopic
                                        ? List.of()
                                        : List.of(new NewTopic(SYSTEM, Integer.getInteger("partitions", 4), (short) 1)))
                        .all()
                        .get();
                hasTopic = true;
            }
        }

        /** To three partitions, by id. Any other stays empty. */
        @Override
        public void publish(List<String> rows) {
            try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                    Map.of("bootstrap.servers", "127.0.0.1:" + port, "max.in.flight.requests.per.connection", 1),
                    new StringSerializer(),
                    new StringSerializer())) {
                assertThat(rows.stream()
                                .map(row -> producer.send(new ProducerRecord<>(
                                        SYSTEM, Integer.parseInt(row.split(",", 3)[1]) % 3, null, row)))
                                .toList())
                        .allSatisfy(sent -> assertThat(sent.get().hasOffset()).isTrue());
            }
        }
    }
}
