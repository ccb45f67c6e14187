package graphon.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.feeds.Broker;
import graphon.feeds.Waiting;
import graphon.http.Running;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A cluster of processes on loopback. Each node knows the others' names as an address of its own, from which a
 * {@link Cable} leads to them, so that it can be cut off from them and from nothing else.
 */
final class Nodes implements AutoCloseable {
    private static final int MOST = 6;

    private final Path folder;
    private final String settings;
    private final int[] ports =
            IntStream.generate(Broker::freePort).distinct().limit(MOST).toArray();
    private final Map<List<Integer>, Cable> cables = new HashMap<>();
    private final Map<Integer, Process> processes = new HashMap<>();
    private final Map<Integer, String> urls = new ConcurrentHashMap<>();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Nodes(Path folder, Database database, String settings) throws IOException {
        this.folder = folder;
        this.settings = settings + "\nserve { port = 0, checkpoint-every = 2000, cluster.database = \"" + database.url()
                + "\" }\n";
        for (int from = 0; from < MOST; from++) {
            for (int to = 0; to < MOST; to++) {
                cables.put(List.of(from, to), new Cable("127.0.0." + (10 + from), ports[to]));
            }
        }
    }

    String address(int node) {
        return "node" + node + ":" + ports[node];
    }

    /** Starts a node that joins those that run. */
    void launch(int node, String ownSettings) throws IOException {
        Path hosts = Files.write(
                folder.resolve("hosts" + node),
                IntStream.range(0, MOST)
                        .mapToObj(other -> "127.0.0." + (other == node ? 1 : 10 + node) + " node" + other)
                        .toList());
        Path config = Files.writeString(folder.resolve("conf" + node), settings + ownSettings);
        List<String> command = new ArrayList<>(List.of(
                Path.of("../bin/graphon").toAbsolutePath().toString(),
                "serve",
                "--cluster",
                address(node),
                "--config",
                config.toString()));
        if (!urls.isEmpty()) {
            command.addAll(
                    List.of("--join", running().stream().map(this::address).collect(Collectors.joining(","))));
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(folder.resolve("log" + node).toFile());
        builder.environment().put("JAVA_OPTS", "-Xmx400m -XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=" + hosts);
        processes.put(node, builder.start());
    }

    void start(int node) throws IOException {
        launch(node, "");
        String line = processes.get(node).inputReader().readLine();
        assertThat(line).as(log(node)).startsWith("listening on ");
        urls.put(node, line.substring("listening on ".length()));
    }

    List<Integer> running() {
        return urls.keySet().stream().sorted().toList();
    }

    String log(int node) throws IOException {
        return Files.readString(folder.resolve("log" + node));
    }

    Process process(int node) {
        return processes.get(node);
    }

    /** Returns its exit status, once it has ended. */
    int awaitEnd(int node) {
        int status = processes.get(node).onExit().join().exitValue();
        urls.remove(node);
        return status;
    }

    void cutOff(int node) throws IOException {
        for (Map.Entry<List<Integer>, Cable> cable : cables.entrySet()) {
            if (cable.getKey().contains(node)) {
                cable.getValue().close();
            }
        }
    }

    /** One try. A node that is gone has the status 0. A path with no leading slash is under /v1/systems. */
    Running.Reply call(int node, String method, String path, String body) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(urls.get(node) + (path.startsWith("/") ? path : "/v1/systems/" + path)))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(Duration.ofMinutes(1))
                .build();
        try {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            return new Running.Reply(response.statusCode(), response.body(), response.headers());
        } catch (IOException gone) {
            return new Running.Reply(0, gone.toString(), null);
        }
    }

    /** As a client behind a load balancer does: one node after another, until one is neither gone nor busy. */
    Running.Reply insist(int first, String method, String path, String body) {
        AtomicInteger turn = new AtomicInteger(first);
        AtomicReference<Running.Reply> reply = new AtomicReference<>();
        Waiting.until(() -> {
            List<Integer> nodes = running();
            reply.set(call(nodes.get(turn.getAndIncrement() % nodes.size()), method, path, body));
            return reply.get().status() != 0 && reply.get().status() != 503;
        });
        return reply.get();
    }

    /** The first line of a system's events. */
    String firstEvent(int node, String system) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(urls.get(node) + "/v1/systems/" + system + "/events"))
                .build();
        try (Stream<String> lines =
                client.send(request, HttpResponse.BodyHandlers.ofLines()).body()) {
            return lines.filter(line -> line.startsWith("data")).findFirst().orElseThrow();
        }
    }

    /** By system, once every system is on a node that runs, and those nodes alone are members. */
    Map<String, Integer> owners(int systems) {
        Map<String, Integer> owners = new HashMap<>();
        Waiting.until(() -> {
            JsonNode health = insist(0, "GET", "/health", "").json();
            owners.clear();
            health.get("systems")
                    .forEach(system -> owners.put(
                            system.get("name").asString(),
                            system.get("node").asString().charAt(4) - '0'));
            return owners.size() == systems
                    && running().containsAll(owners.values())
                    && health.get("cluster").findValuesAsString("state").equals(Collections.nCopies(urls.size(), "up"));
        });
        return owners;
    }

    /** The nodes on which the first system's particles live, if they are spread. */
    Set<Integer> shares() {
        Set<Integer> nodes = new HashSet<>();
        insist(0, "GET", "/health", "")
                .json()
                .at("/systems/0/shares")
                .forEach(node -> nodes.add(node.asString().charAt(4) - '0'));
        return nodes;
    }

    @Override
    public void close() throws IOException {
        processes.values().forEach(process -> process.destroyForcibly().onExit().join());
        for (Cable cable : cables.values()) {
            cable.close();
        }
    }
}
