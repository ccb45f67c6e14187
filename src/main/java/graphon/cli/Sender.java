package graphon.cli;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Wrap;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.protocol.output.Tree;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.table.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Sends a simulated system to a service, piece by piece. A piece that finds it busy or away is sent again. */
final class Sender {
    private static final Pattern URL = Pattern.compile(
            "(https?://[^/?#\\s]+(?:/[^?#\\s]*?)??)(?:/v1/systems/([\\w.-]+)(?:/readings)?)?/?(\\?run=[\\w.-]+)?");
    private static final int PIECE = 1 << 16;
    private static final int MOST_TRIES = 30;
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final Console console;
    private final String system;
    private final String run;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private boolean reached;

    Sender(String url, String usualName, Console console) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new InputException(
                    "--to takes an address such as http://127.0.0.1:8737/v1/systems/NAME, with ?run=R if need be.");
        }
        system = parts.group(1) + "/v1/systems/" + Objects.requireNonNullElse(parts.group(2), usualName);
        run = Objects.requireNonNullElse(parts.group(3), "");
        this.console = console;
    }

    void send(SystemFile file) throws IOException {
        ParticleSystem simulated = file.system();
        if (call("GET", "", new byte[0]).statusCode() == 404) {
            Tree settings = new Tree()
                    .with("topology", simulated.topology().name().toLowerCase(Locale.ROOT))
                    .withAny(
                            "state-period",
                            Optional.of(simulated.wrap()).filter(Wrap::wraps).map(Wrap::period))
                    .withAny("truth", file.keys().map(keys -> keys.root().unwrapped()));
            accepted(call("PUT", "", settings.compact().getBytes(StandardCharsets.UTF_8)));
        }
        Progress progress = new Progress(console);
        Simulation simulation = new Simulation(simulated, file.seed(), PIECE);
        Supplier<byte[]> pieces = () -> simulation.hasNext()
                ? piece(simulation.next(), simulated.fitted().isPresent())
                : new byte[0];
        for (byte[] piece = pieces.get(); piece.length > 0; ) {
            CompletableFuture<byte[]> next = CompletableFuture.supplyAsync(pieces);
            if (accepted(call("POST", "/readings" + run, piece)).get("readings") instanceof Map<?, ?> own) {
                own.forEach((fate, count) -> counts.merge(fate.toString(), ((Number) count).longValue(), Long::sum));
            }
            long sent = counts.values().stream().mapToLong(Long::longValue).sum();
            progress.show("Sending", sent, () -> (double) sent / simulated.readings());
            piece = next.join();
        }
        accepted(call("POST", "/flush" + run, new byte[0]));
        console.clearStatus();
        console.err()
                .println("Sent to " + system + ": "
                        + counts.entrySet().stream()
                                .filter(count ->
                                        count.getValue() > 0 || count.getKey().equals("accepted"))
                                .map(count -> Numbers.count(count.getValue()) + " " + count.getKey())
                                .collect(Collectors.joining(", "))
                        + ".");
    }

    private static byte[] piece(Readings batch, boolean labelled) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.writeBytes(TableWriter.header(batch.dimension(), labelled));
        text.writeBytes(TableWriter.rows(batch, labelled));
        return text.toByteArray();
    }

    private Map<String, Object> accepted(HttpResponse<String> response) {
        Map<String, Object> body = response.body().startsWith("{") ? Tree.parse(response.body()) : Map.of();
        if (response.statusCode() / 100 != 2) {
            throw new InputException(system + " answered " + response.statusCode() + ": "
                    + body.getOrDefault("error", "it is no graphon service."));
        }
        return body;
    }

    private HttpResponse<String> call(String method, String path, byte[] body) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(system + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        Optional.ofNullable(System.getenv("GRAPHON_TOKEN"))
                .ifPresent(token -> request.header("Authorization", "Bearer " + token));
        try {
            for (int tries = 1; ; tries++, Thread.sleep(BETWEEN_TRIES.toMillis())) {
                try {
                    HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
                    reached = true;
                    if (response.headers().firstValue("Retry-After").isEmpty() || tries == MOST_TRIES) {
                        return response;
                    }
                } catch (IOException e) {
                    if (!reached || tries == MOST_TRIES) {
                        throw new InputException("Cannot reach " + system + ". Is graphon serve running there?", e);
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new java.io.InterruptedIOException();
        }
    }
}
