package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.feeds.Broker;
import graphon.feeds.Waiting;
import graphon.http.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The service as a process, killed or told to stop in the middle of its work. {@code bench/drill} runs many more rounds. */
@org.junit.jupiter.api.Timeout(3600)
class KillIT {
    private static final int ROUNDS = Integer.getInteger("rounds", 2);
    private static final int PIECE = 600;
    private static final int PIECES_A_ROUND = 12;
    private static final List<String> PIECES = Running.pieces(
            "sensors",
            "particles = 12, g = \"exp(-lag / 0.2)\", steps = " + ((ROUNDS + 1) * PIECES_A_ROUND * PIECE / 12 - 1),
            PIECE);
    private static final String SYSTEM = "/v1/systems/" + Broker.SYSTEM;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Random random = new Random(ROUNDS);
    private Process server;
    private String url;

    @TempDir
    Path folder;

    @TempDir
    Path brokers;

    @AfterEach
    void kill() {
        Optional.ofNullable(server)
                .ifPresent(process -> process.destroyForcibly().onExit().join());
    }

    private void start(String settings) throws IOException {
        Path config = Files.writeString(folder.resolve("serve.conf"), settings + "serve.checkpoint-every = 2000");
        server = new ProcessBuilder(
                        Path.of("../bin/graphon").toAbsolutePath().toString(),
                        "serve",
                        "--port",
                        "0",
                        "--data",
                        folder.resolve("data").toString(),
                        "--config",
                        config.toString())
                .redirectError(folder.resolve("log").toFile())
                .start();
        String line = server.inputReader().readLine();
        assertThat(line).as(Files.readString(folder.resolve("log"))).startsWith("listening on http://127.0.0.1:");
        url = line.substring("listening on ".length());
    }

    private JsonNode call(String method, String path, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return new ObjectMapper()
                .readTree(client.send(request, HttpResponse.BodyHandlers.ofString())
                        .body());
    }

    private int accepted() throws IOException, InterruptedException {
        return call("GET", SYSTEM, "").at("/readings/accepted").asInt();
    }

    private double[] finalGraphon() throws IOException, InterruptedException {
        Waiting.until(() -> accepted() >= PIECES.size() * PIECE);
        call("POST", SYSTEM + "/flush", "");
        JsonNode estimate = call("GET", SYSTEM + "/estimate", "");
        assertThat(estimate.at("/readings/accepted").asInt()).isEqualTo(PIECES.size() * PIECE);
        return Running.graphon(estimate);
    }

    @Test
    void overHttpEveryAcknowledgedReadingCountsOnce() throws Exception {
        AtomicInteger acknowledged = new AtomicInteger();
        for (int round = 0; round <= ROUNDS; round++) {
            start("");
            assertThat(accepted()).isBetween(acknowledged.get() * PIECE, (acknowledged.get() + 1) * PIECE);
            int fatal = round == ROUNDS ? PIECES.size() : round * PIECES_A_ROUND + 1 + random.nextInt(PIECES_A_ROUND);
            CompletableFuture<?> sending = CompletableFuture.runAsync(() -> {
                try {
                    while (acknowledged.get() < PIECES.size()
                            && call("POST", SYSTEM + "/readings", PIECES.get(acknowledged.get()))
                                    .has("readings")) {
                        acknowledged.incrementAndGet();
                    }
                } catch (IOException | InterruptedException killed) {
                    // The piece is sent again in the next round.
                }
            });
            Waiting.until(() -> acknowledged.get() >= fatal);
            if (round < ROUNDS) {
                kill();
            }
            sending.join();
        }

        try (Running unbroken = new Running("")) {
            PIECES.forEach(piece -> unbroken.post("a", piece));
            unbroken.call("POST", "a/flush", "");
            assertThat(finalGraphon())
                    .hasSize(11)
                    .containsExactly(Running.graphon(unbroken.get("a/estimate").json()), within(1e-6));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mosquitto", "kafka"})
    void fromABrokerEveryReadingCountsOnce(String kind) throws Exception {
        try (Broker broker = Broker.start(kind, brokers);
                Running unbroken = new Running(broker.settings())) {
            Waiting.until(() -> unbroken.get("/health")
                    .json()
                    .at("/feeds/0/state")
                    .asString()
                    .equals("connected"));
            for (int round = 0; round <= ROUNDS; round++) {
                start(broker.settings());
                Waiting.until(() -> call("GET", "/health", "")
                        .at("/feeds/0/state")
                        .asString()
                        .equals("connected"));
                List<String> rows = PIECES.subList(round * PIECES_A_ROUND, (round + 1) * PIECES_A_ROUND).stream()
                        .flatMap(piece -> piece.lines().skip(1))
                        .toList();
                CompletableFuture<?> publishing = CompletableFuture.runAsync(() -> broker.publish(rows));
                int fatal = round * rows.size() + random.nextInt(rows.size());
                Waiting.until(() -> accepted() > fatal);
                if (round < ROUNDS) {
                    kill();
                }
                publishing.join();
            }

            Waiting.until(() ->
                    unbroken.get(Broker.SYSTEM).json().at("/readings/accepted").asInt() == PIECES.size() * PIECE);
            unbroken.call("POST", Broker.SYSTEM + "/flush", "");
            assertThat(finalGraphon())
                    .hasSize(11)
                    .containsExactly(
                            Running.graphon(
                                    unbroken.get(Broker.SYSTEM + "/estimate").json()),
                            within(1e-6));
        }
    }

    @Test
    void toldToStopItAnswersTheUploadUnderWay() throws Exception {
        start("");
        byte[] body = String.join("", PIECES).getBytes(StandardCharsets.UTF_8);
        try (java.net.Socket upload = new java.net.Socket(
                InetAddress.getLoopbackAddress(), URI.create(url).getPort())) {
            upload.getOutputStream()
                    .write(("POST " + SYSTEM + "/readings HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + body.length
                                    + "\r\n\r\n")
                            .getBytes(StandardCharsets.US_ASCII));
            upload.getOutputStream().write(body, 0, body.length - 100);
            Waiting.until(() -> accepted() > 0);
            server.toHandle().destroy();
            Waiting.until(() -> Files.readString(folder.resolve("log")).contains("Stopping"));
            upload.getOutputStream().write(body, body.length - 100, 100);

            assertThat(new String(upload.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .contains("200 OK", "\"accepted\":" + PIECES.size() * PIECE);
        }
        assertThat(server.waitFor()).isZero();
    }
}
