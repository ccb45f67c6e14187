package graphon.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import graphon.feeds.Broker;
import graphon.feeds.Waiting;
import graphon.http.Running;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Nodes as processes, which are killed, cut off, added and told to stop while a client goes on sending. */
@org.junit.jupiter.api.Timeout(1200)
class ClusterIT {
    private static final int PIECE = 600;
    private static final List<String> PIECES =
            Running.pieces("sensors", "particles = 12, g = \"exp(-lag / 0.2)\", steps = 2999", PIECE);

    @TempDir
    Path folder;

    private int sent;

    private void send(Nodes nodes, int count) {
        send(nodes, PIECES, count);
    }

    private void send(Nodes nodes, List<String> pieces, int count) {
        for (int end = sent + count; sent < end; sent++) {
            Running.Reply reply = nodes.insist(sent, "POST", "lake/readings", pieces.get(sent));
            assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        }
    }

    /** Returns the cluster's g. */
    private static double[] assertIsAsInOneProcess(Nodes nodes, String... pieces) {
        nodes.insist(1, "POST", "lake/flush", "");
        JsonNode estimate = nodes.insist(2, "GET", "lake/estimate", "").json();
        try (Running single = new Running("")) {
            Stream.of(pieces).forEach(piece -> single.post("lake", piece));
            single.call("POST", "lake/flush", "");
            JsonNode expected = single.get("lake/estimate").json();

            assertThat(estimate.at("/readings/accepted")).isEqualTo(expected.at("/readings/accepted"));
            assertThat(Running.graphon(estimate)).containsExactly(Running.graphon(expected), within(1e-3));
        }
        return Running.graphon(estimate);
    }

    @Test
    void everyAcknowledgedReadingCountsOnceWhateverBefallsItsNode() throws Exception {
        try (Database database = new Database(folder);
                Nodes nodes = new Nodes(folder, database, "")) {
            for (int node = 0; node < 3; node++) {
                nodes.start(node);
            }
            send(nodes, 6);
            for (String other : List.of("b", "c", "d")) {
                assertThat(nodes.insist(0, "PUT", other, "{\"g0\": 2}").status())
                        .isIn(200, 201);
            }
            assertThat(Set.copyOf(nodes.owners(4).values())).hasSizeGreaterThan(1);

            int killed = nodes.owners(4).get("lake");
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> send(nodes, 14));
            Waiting.until(() -> nodes.insist(0, "GET", "lake", "")
                            .json()
                            .at("/readings/accepted")
                            .asInt()
                    > 8 * PIECE);
            nodes.process(killed).destroyForcibly();
            sending.join();
            nodes.awaitEnd(killed);

            nodes.owners(4);
            nodes.start(3);
            Waiting.until(() -> nodes.owners(4).containsValue(3));
            send(nodes, 5);

            // The node that is cut off still has its clients and the database, and goes on for some seconds.
            int lonely = nodes.owners(4).get("lake");
            nodes.cutOff(lonely);
            while (sent < 35
                    && nodes.call(lonely, "POST", "lake/readings", PIECES.get(sent))
                                    .status()
                            == 200) {
                sent++;
            }
            assertThat(nodes.awaitEnd(lonely)).isEqualTo(1);
            assertThat(nodes.log(lonely)).contains("cut off from its cluster");
            send(nodes, 5);

            database.crash();
            assertThat(nodes.call(nodes.running().get(0), "POST", "lake/readings", PIECES.get(sent))
                            .status())
                    .isEqualTo(503);
            database.start();
            send(nodes, 5);

            int stopped = nodes.owners(4).get("lake");
            nodes.process(stopped).toHandle().destroy();
            send(nodes, PIECES.size() - sent);
            assertThat(nodes.awaitEnd(stopped)).isZero();
            assertThat(nodes.log(stopped).split("Stopping", -1)[1]).doesNotContain("UNREACHABLE");

            assertThat(assertIsAsInOneProcess(nodes, PIECES.toArray(String[]::new)))
                    .hasSize(11);
            assertThat(nodes.insist(0, "GET", "c", "").json().at("/settings/g0").asInt())
                    .isEqualTo(2);
        }
    }

    @Test
    void aLargeSystemsParticlesSpreadAndOutliveTheirNodes() throws Exception {
        List<String> pieces = new ArrayList<>(Running.pieces("line", "particles = 6000, steps = 59", 10_000));
        // A second run, of so few particles that its frames are listed.
        pieces.add(pieces.stream()
                .flatMap(piece -> piece.lines().skip(1))
                .filter(row -> Integer.parseInt(row.split(",", -1)[1]) % 100 == 0)
                .collect(Collectors.joining(",few\n", "t,id,x,run\n", ",few\n")));
        try (Database database = new Database(folder);
                Nodes nodes = new Nodes(folder, database, "cohort-size = 250, serve.cluster.spread-from = 5000")) {
            for (int node = 0; node < 3; node++) {
                nodes.start(node);
            }
            nodes.owners(0);
            send(nodes, pieces, 5);
            Waiting.until(() -> nodes.shares().equals(Set.of(0, 1, 2)));

            // A node that only holds particles dies, and they go on from the store.
            int killed = (nodes.owners(1).get("lake") + 1) % 3;
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> send(nodes, pieces, 10));
            nodes.process(killed).destroyForcibly();
            sending.join();
            nodes.awaitEnd(killed);
            nodes.owners(1);

            nodes.start(3);
            Waiting.until(() -> nodes.shares().contains(3));
            send(nodes, pieces, 8);

            int owner = nodes.owners(1).get("lake");
            sending = CompletableFuture.runAsync(() -> send(nodes, pieces, pieces.size() - sent));
            nodes.process(owner).destroyForcibly();
            sending.join();
            nodes.awaitEnd(owner);
            assertThat(assertIsAsInOneProcess(nodes, pieces.toArray(String[]::new)))
                    .hasSizeGreaterThan(10);
        }
    }

    @Test
    void overMutualTlsAnyNodeAnswersEveryRouteAndKafkaFollowsItsSystem(@TempDir Path brokers) throws Exception {
        String key = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=$1 -keyout $1.key -out $1.pem"
                + " && openssl pkcs12 -export -in $1.pem -inkey $1.key -passout pass:secret -out $1.p12";
        for (String name : List.of("member", "stranger")) {
            assertThat(new ProcessBuilder("sh", "-c", key, "sh", name)
                            .directory(folder.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        String tls = "serve.cluster.tls { keystore = \"%s/%s.p12\", password = secret, trust = \"%1$s/member.pem\" }\n";
        List<String> rows =
                PIECES.stream().flatMap(piece -> piece.lines().skip(1)).toList();
        try (Database database = new Database(folder);
                Broker kafka = Broker.start("kafka", brokers);
                Nodes nodes = new Nodes(folder, database, tls.formatted(folder, "member") + kafka.settings())) {
            nodes.start(0);
            nodes.start(1);
            nodes.launch(2, tls.formatted(folder, "stranger"));
            kafka.publish(rows.subList(0, 9000));
            int first = nodes.owners(1).get("lake");

            String large = String.join("", PIECES);
            for (int node : nodes.running()) {
                assertThat(nodes.call(node, "POST", "large/readings", large)
                                .json()
                                .at("/readings/accepted")
                                .asInt())
                        .isEqualTo(rows.size());
                assertThat(nodes.call(node, "GET", "large/report", "").body())
                        .hasSizeGreaterThan(100_000)
                        .endsWith("</html>\n");
                assertThat(nodes.firstEvent(node, "large")).contains("\"status\"");
                assertThat(nodes.call(node, "GET", "large/estimate?window=oops", "")
                                .status())
                        .isEqualTo(400);
                assertThat(nodes.call(node, "DELETE", "large", "").status()).isEqualTo(204);
                assertThat(nodes.call(node, "GET", "large", "").status()).isEqualTo(404);
            }
            Waiting.until(() -> nodes.log(2).contains("Couldn't join seed nodes"));
            assertThat(nodes.call(0, "GET", "/health", "").json().get("cluster"))
                    .hasSize(2);

            nodes.process(first).toHandle().destroy();
            kafka.publish(rows.subList(9000, rows.size()));
            assertThat(nodes.awaitEnd(first)).isZero();
            Waiting.until(() -> nodes.insist(0, "GET", "lake", "")
                            .json()
                            .at("/readings/accepted")
                            .asInt()
                    >= rows.size());

            assertThat(assertIsAsInOneProcess(nodes, large)).hasSize(11);
        }
    }
}
