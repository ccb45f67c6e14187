package graphon.feeds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.http.Running;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@org.junit.jupiter.api.Timeout(600)
class BrokersTest {
    private static final List<String> ROWS = Running.pieces(
                    "sensors", "particles = 12, steps = 1200, g = \"exp(-lag / 0.2)\"", 20_000)
            .get(0)
            .lines()
            .skip(1)
            .toList();

    @TempDir
    Path brokers;

    @TempDir
    Path data;

    private static void awaitFeed(Running service, String state) {
        Waiting.until(() ->
                service.get("/health").json().at("/feeds/0/state").asString().equals(state));
    }

    private static void awaitAccepted(Running service, int readings) {
        Waiting.until(
                () -> service.get(Broker.SYSTEM).json().at("/readings/accepted").asInt() >= readings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"moquette", "mosquitto", "kafka"})
    void nothingIsLostWhileTheBrokerOrTheServiceIsAway(String kind) throws Exception {
        try (Broker broker = Broker.start(kind, brokers)) {
            String settings = broker.settings() + "serve.data = \"" + data + "\"";
            try (Running service = new Running(settings)) {
                awaitFeed(service, "connected");
                broker.publish(ROWS.subList(0, 2000));
                broker.publish(List.of("oops,1,2"));
                broker.publish(ROWS.subList(2000, 4000));
                awaitAccepted(service, broker.keepsMessagesInFlight() ? 0 : 4000);
                broker.stop();
                awaitFeed(service, "disconnected");
                assertThat(service.get("/metrics").body()).containsPattern("graphon_broker_connected.* 0.0");
                broker.start();
                broker.publish(ROWS.subList(4000, 8000));
                awaitAccepted(service, 8000);
                assertThat(service.get("/health").json().at("/feeds/0/sample").asString())
                        .contains("oops");
            }
            broker.publish(ROWS.subList(8000, ROWS.size()));
            try (Running service = new Running(settings)) {
                awaitAccepted(service, ROWS.size());
                service.post("direct", "t,id,x\n" + String.join("\n", ROWS));
                Stream.of(Broker.SYSTEM, "direct").forEach(name -> service.call("POST", name + "/flush", ""));
                JsonNode estimate = service.get(Broker.SYSTEM + "/estimate").json();

                assertThat(estimate.at("/readings/accepted").asInt()).isEqualTo(ROWS.size());
                assertThat(Running.graphon(estimate))
                        .hasSize(11)
                        .containsExactly(
                                Running.graphon(service.get("direct/estimate").json()), within(1e-3));
            }
        }
    }

    @Test
    void aBacklogOfMoreMessagesThanMayBeUnacknowledgedIsDrained() throws Exception {
        try (Broker broker = Broker.start("mosquitto", brokers)) {
            String settings = broker.settings() + "serve.data = \"" + data + "\"";
            try (Running service = new Running(settings)) {
                awaitFeed(service, "connected");
            }
            broker.publish(Running.pieces("line", "steps = 3", 80_000)
                    .get(0)
                    .lines()
                    .skip(1)
                    .toList());
            try (Running service = new Running(settings)) {
                awaitAccepted(service, 80_000);

                assertThat(service.get("/health").json().at("/feeds/0/messages").asInt())
                        .isEqualTo(80_000);
            }
        }
    }

    @Test
    void aStampedRetainedMessageIsNotCountedAtEachSubscription() throws Exception {
        try (Broker.Mqtt broker = (Broker.Mqtt) Broker.start("mosquitto", brokers)) {
            broker.publish(List.of(Map.entry("1", "20.5")), true);
            try (Running service = new Running(broker.settings() + "serve.stamp = true")) {
                awaitFeed(service, "connected");
                broker.publish(List.of(Map.entry("2", "19.5")), true);
                awaitAccepted(service, 1);

                assertThat(service.get(Broker.SYSTEM + "/estimate")
                                .json()
                                .at("/particles")
                                .asInt())
                        .isEqualTo(1);
            }
        }
    }

    @Test
    void mqttTakesAPasswordAndTlsAndShowsNoSecret() throws Exception {
        try (Broker broker = new Broker.Mosquitto(brokers, "password_file users\ncertfile cert.pem\nkeyfile key.pem")) {
            broker.command();
            assertThat(broker.run(
                                    List.of(
                                            "sh",
                                            "-c",
                                            "mosquitto_passwd -b -c users buoy open-sesame && openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"))
                            .waitFor())
                    .isZero();
            broker.start();
            String settings = broker.settings().replace("mqtt://", "mqtts://buoy:PASSWORD@")
                    + "serve.mqtt.tls.trust = \"" + brokers.resolve("cert.pem") + "\"";
            try (Running right = new Running(settings.replace("PASSWORD", "open-sesame"));
                    Running wrong = new Running(settings.replace("PASSWORD", "open-barley"))) {
                awaitFeed(right, "connected");
                Waiting.until(() -> wrong.get("/health").body().contains("Not authorized"));

                assertThat(right.get("/health").body() + wrong.get("/health").body())
                        .doesNotContain("open-");
            }
        }
    }

    @Test
    void kafkaSettingsThatCannotBeReadShowNoSecret() {
        String client =
                "{ security.protocol = SASL_PLAINTEXT, sasl.mechanism = PLAIN, sasl.jaas.config = \"Module required username=buoy opensesame;\" }";
        try (Running service = new Running("serve.kafka { servers = \"127.0.0.1:" + Broker.freePort()
                + "\", topic = a, client " + client + " }")) {
            Waiting.until(() -> service.get("/health").body().contains("JAAS"));

            assertThat(service.get("/health").body()).doesNotContain("sesame");
        }
    }
}
