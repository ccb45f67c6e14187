package graphon.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import graphon.protocol.settings.RemoteSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@org.junit.jupiter.api.Timeout(300)
class ServiceTest {
    private static final String SMALL = "particles = 12, steps = 2500, g = \"exp(-lag / 0.2)\"";
    private static final List<String> PIECES = Running.pieces("sensors", SMALL, 1000);
    private static final String ROW = "t,id,x\n0,1,0.5\n";

    @Test
    void piecesWithRepeatsGiveTheEstimateOfTheWhole() {
        try (Running service = new Running("")) {
            for (int k = 0; k < PIECES.size(); k++) {
                assertThat(service.post("pieces", PIECES.get(k))
                                .json()
                                .at("/readings/accepted")
                                .asLong())
                        .isEqualTo(PIECES.get(k).lines().count() - 1);
                if (k % 10 == 0) {
                    assertThat(service.post("pieces", PIECES.get(k / 2))
                                    .json()
                                    .at("/readings/accepted")
                                    .asInt())
                            .isZero();
                }
            }
            service.post("whole", String.join("", PIECES));
            Stream.of("pieces", "whole").forEach(name -> service.call("POST", name + "/flush", ""));
            JsonNode estimate =
                    service.get("pieces/estimate?at=50,3,0.1&at=60,4,0").json();

            assertThat(estimate.at("/readings/accepted").asInt()).isEqualTo(12 * 2501);
            assertThat(estimate.at("/graphon/value"))
                    .hasSize(11)
                    .isEqualTo(service.get("whole/estimate").json().at("/graphon/value"));
            assertThat(estimate.at("/points")).hasSize(2);
            assertThat(service.get("pieces/estimate?window=30")
                            .json()
                            .at("/span/from")
                            .asDouble())
                    .isCloseTo(70, within(5.0));
            assertThat(service.get("pieces/report").body()).contains("The coupling is estimated");
            assertThat(service.get("/metrics").body())
                    .contains(
                            "graphon_status{status=\"estimated\",system=\"pieces\"} 1.0",
                            "graphon_readings_total{fate=\"accepted\",system=\"whole\"} 30012.0")
                    .containsPattern("graphon_strength\\{system=\"whole\"} [1-9]");
        }
    }

    @Test
    void badRecordsAndLabelsAreNamedAndStopNothing() {
        try (Running service = new Running("")) {
            service.call("PUT", "a", "{\"label-range\": [0, 5]}");
            Running.Reply reply = service.post("a", "t,id,x\n0,1,0.5\n0,2,oops\n0,9,1\n0,3,1\n");

            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.json().at("/readings").toString()).contains("\"accepted\":2", "\"rejected\":2");
            assertThat(reply.body()).contains("Line 3: 'oops'", "outside the system's range, such as 9");
            assertThat(service.post("a", "[{\"t\": 1, \"id\": 1, \"x\": 0.6}]")
                            .json()
                            .at("/readings/accepted")
                            .asInt())
                    .isEqualTo(1);
            assertThat(service.post("a", "t,id,x\n2024-01-01,1,0.5\n").body()).contains("plain numbers");
        }
    }

    @Test
    void aRestartIsRefusedNamingRun() {
        try (Running service = new Running("")) {
            String again = Running.pieces("sensors", SMALL + ", seed = 2", 1000).get(0);
            PIECES.stream().limit(5).forEach(piece -> service.post("a", piece));
            Running.Reply refused = service.post("a", again);

            assertThat(refused.status()).isEqualTo(409);
            assertThat(refused.json().at("/error").asString()).contains("?run=");
            assertThat(service.call("POST", "a/readings?run=2", again)
                            .json()
                            .at("/readings/accepted")
                            .asInt())
                    .isEqualTo(1000);
        }
    }

    @Test
    void oneFailingSystemLeavesTheOthersRunning() {
        try (Running service = new Running("")) {
            service.call("PUT", "bad", "{\"topology\": \"ring\", \"ring-length\": 2}");

            assertThat(service.post("bad", String.join("", PIECES.subList(0, 3)))
                            .body())
                    .contains("has failed", "ring-length");
            assertThat(service.post("good", PIECES.get(0)).status()).isEqualTo(200);
            assertThat(service.get("/health").json().findValuesAsString("feed")).containsExactly("failed", "live");
            assertThat(service.call("DELETE", "bad", "").status()).isEqualTo(204);
            assertThat(service.post("bad", PIECES.get(0)).status()).isEqualTo(200);
        }
    }

    @Test
    void aDeadFeedIsStaleEverywhereButASlowOneIsNot() {
        try (Running service = new Running("")) {
            for (int k = 0; k < 4; k++) {
                service.post("slow", PIECES.get(k));
                service.pass(Duration.ofMinutes(30));
            }
            service.post("dead", ROW);
            service.pass(Duration.ofMinutes(1));

            assertThat(service.get("/health").json().findValuesAsString("feed")).containsExactly("stale", "live");
            assertThat(service.get("dead/estimate").json().at("/feed").asString())
                    .isEqualTo("stale");
            assertThat(service.get("dead/report").body()).contains("The feed is stale");
            assertThat(service.get("/metrics").body())
                    .contains(
                            "graphon_feed{state=\"stale\",system=\"dead\"} 1.0",
                            "graphon_last_reading_age_seconds{system=\"dead\"} 60.0");
        }
    }

    @Test
    void aChangeIsAnEventAndAMetric() {
        try (Running service = new Running("topology = ring")) {
            service.call("PUT", "a", "{}");
            try (Stream<String> events = service.subscribe("a/events").body()) {
                Running.pieces("switch", "particles = 24, steps = 9000, change-at = 250, F = \"-20 * z\"", 20_000)
                        .forEach(piece -> service.post("a", piece));
                service.call("POST", "a/flush", "");

                assertThat(events.filter(line -> line.startsWith("data:{\"time\""))
                                .findFirst()
                                .orElseThrow())
                        .containsPattern("\"time\":2[2-7]\\d\\.");
            }
            assertThat(service.get("a/estimate").json().at("/regimes")).hasSize(2);
            assertThat(service.get("/metrics").body()).contains("graphon_changes_total{system=\"a\"} 1.0");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "GET | nowhere/estimate | | 404 | no system nowhere",
                "GET | a/estimate?windw=3 | | 400 | 'windw' cannot be set here",
                "GET | a/estimate?truth=conf/system.conf | | 400 | a preset here",
                "POST | ..%2Fa/readings | t,id,x | 400 | cannot name a system",
                "POST | a/readings | | 400 | empty",
                "POST | a/readings | 0,1,0.5 | 400 | no header",
                "PUT | a | {\"topology\": \"ring\"} | 409 | cannot change",
                "PUT | b | {\"label-map\": \"pom.xml\"} | 400 | an object here",
                "PUT | b | {\"serve.token\": \"\"} | 400 | cannot be set here",
                "PUT | b | include \"pom.xml\" | 400 | not JSON",
                "PUT | b | {\"force\": \"exec(z)\"} | 400 | Cannot read the formula",
                "DELETE | a/estimate | | 405 | takes GET"
            })
    void aBadRequestIsNamed(String method, String path, String body, int status, String message) {
        try (Running service = new Running("")) {
            service.post("a", ROW);
            Running.Reply reply = service.call(method, path, body == null ? "" : body);

            assertThat(reply.json().at("/error").asString()).contains(message);
            assertThat(reply.status()).isEqualTo(status);
            assertThat(service.registry.all()).hasSize(1);
        }
    }

    @Test
    void eachLimitHasItsRefusal() throws IOException {
        try (Running service =
                new Running("serve { most-systems = 1, most-body = 2k, most-subscribers = 1, most-uploads = 1 }")) {
            service.post("a", ROW);
            assertThat(service.post("b", ROW).body()).contains("limit of 1 systems");
            assertThat(service.post("a", PIECES.get(0)).status()).isEqualTo(413);
            try (Stream<String> first = service.subscribe("a/events").body()) {
                assertThat(first.iterator().next()).startsWith("data:");
                assertThat(service.get("a/events").status()).isEqualTo(429);
            }
            try (Socket slow = raw(
                    service,
                    "POST /v1/systems/a/readings HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\nExpect: 100-continue\r\n\r\n")) {
                assertThat(statusLine(slow)).contains("100");
                Running.Reply busy = service.post("a", ROW);

                assertThat(busy.status()).isEqualTo(429);
                assertThat(busy.headers().firstValue("Retry-After")).hasValue("1");
            }
        }
    }

    @Test
    void aPageFromElsewhereCanNeitherReadNorWrite() throws IOException {
        try (Running service = new Running("");
                Socket rebound = raw(service, "GET /health HTTP/1.1\r\nHost: elsewhere.example\r\n\r\n")) {
            assertThat(statusLine(rebound)).contains("403");
            for (String origin : List.of("http://elsewhere.example", "null", "http://127.0.0.1:1")) {
                assertThat(service.call("POST", "a/readings", ROW, "Origin", origin)
                                .status())
                        .isEqualTo(403);
            }
            assertThat(service.get("/metrics", "Sec-Fetch-Site", "cross-site").status())
                    .isEqualTo(403);
            assertThat(service.registry.all()).isEmpty();
            assertThat(service.call("POST", "a/readings", ROW, "Origin", service.url())
                            .status())
                    .isEqualTo(200);
        }
    }

    @Test
    void anyOtherAddressNeedsATokenWhichIsNeverShown() {
        assertThatThrownBy(() -> new Running("serve.host = \"0.0.0.0\"")).hasMessageContaining("needs a token");
        try (Running service = new Running("serve.token = open-sesame")) {
            String[] bearer = {"Authorization", "Bearer open-sesame"};

            assertThat(service.call("POST", "a/readings", ROW, "Authorization", "Bearer open-barley")
                            .status())
                    .isEqualTo(401);
            assertThat(service.call("POST", "a/readings", ROW, bearer).status()).isEqualTo(200);
            assertThat(service.get("/metrics").status()).isEqualTo(401);
            assertThat(service.get("/health").json().has("systems")).isFalse();
            assertThat(Stream.of("a", "a/estimate", "a/report").map(path -> service.get(path, bearer)))
                    .allMatch(reply -> reply.status() == 200 && !reply.body().contains("sesame"));
        }
    }

    @Test
    void tlsCanBeSet(@TempDir Path folder) throws Exception {
        Path keys = folder.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        "secret")
                .start()
                .waitFor();
        javax.net.ssl.TrustManagerFactory trust = javax.net.ssl.TrustManagerFactory.getInstance("PKIX");
        trust.init(java.security.KeyStore.getInstance(keys.toFile(), "secret".toCharArray()));
        javax.net.ssl.SSLContext tls = javax.net.ssl.SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);

        try (Running service = new Running("serve.tls { keystore = \"" + keys + "\", password = secret }")) {
            assertThat(service.url()).startsWith("https://");
            assertThat(java.net.http.HttpClient.newBuilder()
                            .sslContext(tls)
                            .build()
                            .send(
                                    service.request("/health").build(),
                                    java.net.http.HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("ok");
        }
    }

    @Test
    void theOpenApiFileHasExactlyTheRoutesAndTheirParameters() {
        try (Running service = new Running("")) {
            JsonNode api = service.get("/openapi.json").json();
            List<String> described = api.get("paths")
                    .propertyStream()
                    .flatMap(path -> path.getValue()
                            .propertyStream()
                            .filter(method -> !method.getKey().equals("parameters"))
                            .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey() + " "
                                    + method.getValue().has("security")))
                    .toList();

            assertThat(described)
                    .containsExactlyInAnyOrderElementsOf(service.service.server().endpoints().stream()
                            .map(route -> route.method() + " " + route.path() + " " + route.open())
                            .toList());
            assertThat(api.at("/components/parameters").findValuesAsString("name"))
                    .isEqualTo(RemoteSettings.QUESTION.keys());
            assertThat(api
                            .get("paths")
                            .get("/v1/systems/{name}/readings")
                            .at("/post/parameters")
                            .findValuesAsString("name")
                            .stream()
                            .skip(1))
                    .isEqualTo(RemoteSettings.READING.keys());
        }
    }

    @Test
    void theExampleAlertsAndPanelsUseOnlyMetricsThatExist() throws IOException {
        try (Running service = new Running("")) {
            service.post("a", String.join("", PIECES));
            String examples = Files.readString(Path.of("../docs/monitoring/alerts.yml"))
                    + Files.readString(Path.of("../docs/monitoring/grafana.json"));

            assertThat(service.get("/metrics").body())
                    .contains(Pattern.compile("graphon_\\w+")
                            .matcher(examples)
                            .results()
                            .map(name -> name.group() + "{")
                            .toList());
        }
    }

    private static Socket raw(Running service, String request) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(service.url()).getPort());
        socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
        return socket;
    }

    private static String statusLine(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII)).readLine();
    }
}
