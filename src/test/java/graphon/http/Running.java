package graphon.http;

import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.Behaviors;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.simulation.Simulation;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.table.TableWriter;
import graphon.service.Registry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** A service in this process on a free port, with a clock that the test moves, and a client for it. */
public final class Running implements AutoCloseable {
    private static final ActorSystem<Void> ACTORS = ActorSystem.create(Behaviors.empty(), "test");

    public final AtomicLong nanos = new AtomicLong();
    public final Registry registry;
    final Service service;
    final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, String body, java.net.http.HttpHeaders headers) {
        public JsonNode json() {
            return new ObjectMapper().readTree(body);
        }
    }

    public Running(String text) {
        service = new Service(
                ConfigFactory.parseString("serve { port = 0, ephemeral = " + !text.contains("data =") + " }\n" + text),
                ACTORS,
                "test",
                Boolean.getBoolean("realClock") ? System::nanoTime : nanos::get);
        registry = service.registry();
    }

    public String url() {
        return service.url();
    }

    /** A preset with some keys changed, as tables of so many readings. */
    public static List<String> pieces(String preset, String keys, int size) {
        SystemFile file = SystemFile.load(preset, ConfigFactory.parseString(keys));
        List<String> pieces = new ArrayList<>();
        new Simulation(file.system(), file.seed(), size)
                .forEachRemaining(batch ->
                        pieces.add("t,id,x\n" + new String(TableWriter.rows(batch, false), StandardCharsets.UTF_8)));
        return pieces;
    }

    public static double[] graphon(JsonNode estimate) {
        return estimate.at("/graphon/value")
                .valueStream()
                .mapToDouble(JsonNode::asDouble)
                .toArray();
    }

    public void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url() + (path.startsWith("/") ? path : "/v1/systems/" + path)));
    }

    /** A path with no leading slash is under /v1/systems. */
    public Reply call(String method, String path, String body, String... headers) {
        HttpRequest.Builder request = request(path).method(method, HttpRequest.BodyPublishers.ofString(body));
        HttpResponse<String> response = client.sendAsync(
                        (headers.length > 0 ? request.headers(headers) : request).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.body(), response.headers());
    }

    public Reply get(String path, String... headers) {
        return call("GET", path, "", headers);
    }

    public Reply post(String system, String readings) {
        return call("POST", system + "/readings", readings);
    }

    HttpResponse<Stream<String>> subscribe(String path) {
        return client.sendAsync(request(path).build(), HttpResponse.BodyHandlers.ofLines())
                .join();
    }

    @Override
    public void close() {
        service.close();
    }
}
