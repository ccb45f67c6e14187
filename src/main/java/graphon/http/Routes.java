package graphon.http;

import akka.http.javadsl.model.ContentTypes;
import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import akka.http.javadsl.model.headers.RawHeader;
import akka.stream.javadsl.Sink;
import graphon.cluster.Node;
import graphon.protocol.output.Answer;
import graphon.protocol.output.EstimateJson;
import graphon.protocol.output.Tree;
import graphon.protocol.settings.RemoteSettings;
import graphon.report.Pages;
import graphon.service.Delivery;
import graphon.service.Feed;
import graphon.service.LiveSystem;
import graphon.service.Refusal;
import graphon.service.Registry;
import graphon.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the service answers at each path. {@code web/openapi.json} describes the same routes. */
final class Routes implements Node.Local {
    private static final String SYSTEM = "/v1/systems/{name}";
    private static final int LARGEST_SETTINGS = 1 << 20;
    private static final long PATIENCE_MILLIS = 30_000;

    /** A client that is still sending may never see an early reply, so a refused body up to this size is read first. */
    private static final long READ_BEFORE_REFUSING = 1 << 26;

    private final Registry registry;
    private final Supplier<List<Feed>> feeds;
    private final Optional<Node> node;
    private final Guard guard;
    private final List<Endpoint> endpoints;

    /** An open one needs no token. */
    record Endpoint(String method, String path, boolean open, Function<Call, CompletionStage<HttpResponse>> handler) {
        Optional<String> systemIn(List<String> segments) {
            List<String> own = Stream.of(path.split("/", -1))
                    .filter(segment -> !segment.isEmpty())
                    .toList();
            int name = own.indexOf("{name}");
            boolean matches = own.size() == segments.size()
                    && IntStream.range(0, own.size())
                            .allMatch(k -> k == name || own.get(k).equals(segments.get(k)));
            return matches ? Optional.of(name < 0 ? "" : segments.get(name)) : Optional.empty();
        }
    }

    Routes(Registry registry, Supplier<List<Feed>> feeds, Optional<Node> node, Uploads uploads, Events events) {
        this.feeds = feeds;
        this.node = node;
        this.registry = registry;
        guard = new Guard(registry.context().serve());
        endpoints = List.of(
                new Endpoint("GET", "/", true, now(call -> Replies.html(Pages.page("dashboard.html")))),
                new Endpoint(
                        "GET",
                        "/openapi.json",
                        true,
                        now(call -> Replies.empty(200)
                                .withEntity(ContentTypes.APPLICATION_JSON, Pages.resource("openapi.json")))),
                new Endpoint("GET", "/health", true, now(this::health)),
                new Endpoint("GET", "/metrics", false, call -> Metrics.of(registry, feeds.get())),
                new Endpoint(
                        "GET",
                        "/v1/systems",
                        false,
                        now(call -> Replies.json(200, new Tree().with("systems", states())))),
                new Endpoint("GET", SYSTEM, false, now(call -> describe(200, call))),
                new Endpoint("PUT", SYSTEM, false, this::configure),
                new Endpoint(
                        "DELETE",
                        SYSTEM,
                        false,
                        call -> CompletableFuture.supplyAsync(
                                () -> delete(call), registry.context().blocking())),
                new Endpoint("POST", SYSTEM + "/readings", false, uploads::take),
                new Endpoint("POST", SYSTEM + "/flush", false, this::flush),
                new Endpoint("GET", SYSTEM + "/estimate", false, call -> answer(call, this::estimate)),
                new Endpoint(
                        "GET",
                        SYSTEM + "/report",
                        false,
                        call -> answer(call, answer -> Replies.html(Pages.report(answer)))),
                new Endpoint("GET", SYSTEM + "/events", false, now(events::subscribe)));
    }

    List<Endpoint> endpoints() {
        return endpoints;
    }

    CompletionStage<HttpResponse> handle(HttpRequest request) {
        return route(request, false);
    }

    /** A request that another node has let in and passed on. */
    @Override
    public CompletionStage<HttpResponse> answer(HttpRequest request) {
        return route(request, true);
    }

    @Override
    public HttpResponse failure(Throwable cause) {
        return Replies.failure(cause);
    }

    private CompletionStage<HttpResponse> route(HttpRequest request, boolean forwarded) {
        List<String> segments = new ArrayList<>();
        request.getUri().pathSegments().forEach(segments::add);
        List<Endpoint> here = endpoints.stream()
                .filter(endpoint -> endpoint.systemIn(segments).isPresent())
                .toList();
        Optional<Endpoint> found = here.stream()
                .filter(endpoint -> endpoint.method.equals(request.method().value()))
                .findFirst();
        Optional<HttpResponse> refusal = guard.check(
                        request, found.filter(Endpoint::open).isPresent())
                .filter(unchecked -> !forwarded)
                .or(() -> found.isPresent() ? Optional.empty() : Optional.of(noRoute(here)));
        if (refusal.isPresent()) {
            return afterBody(request, refusal.get());
        }
        try {
            Endpoint endpoint = found.orElseThrow();
            String system = endpoint.systemIn(segments).orElseThrow();
            return node.filter(cluster -> !forwarded && endpoint.path.startsWith(SYSTEM))
                    .map(cluster -> cluster.forward(system, request))
                    .orElseGet(() -> endpoint.handler.apply(new Call(request, system)))
                    .exceptionally(Replies::failure);
        } catch (RuntimeException e) {
            return afterBody(request, Replies.failure(e));
        }
    }

    private static HttpResponse noRoute(List<Endpoint> here) {
        String allowed = here.stream().map(Endpoint::method).collect(Collectors.joining(", "));
        return here.isEmpty()
                ? Replies.error(404, "There is no such route. /openapi.json lists them.")
                : Replies.error(405, "This route takes " + allowed + ".").addHeader(RawHeader.create("Allow", allowed));
    }

    private CompletionStage<HttpResponse> afterBody(HttpRequest request, HttpResponse refusal) {
        if (request.getHeader("Expect").isPresent()) {
            return CompletableFuture.completedFuture(refusal);
        }
        return request.entity()
                .withSizeLimit(READ_BEFORE_REFUSING)
                .getDataBytes()
                .runWith(Sink.ignore(), registry.context().actors())
                .handle((done, failure) -> refusal);
    }

    private static Function<Call, CompletionStage<HttpResponse>> now(Function<Call, HttpResponse> handler) {
        return handler.andThen(CompletableFuture::completedFuture);
    }

    /** The status is the process's own, so that a dead feed does not get the service restarted. */
    private HttpResponse health(Call call) {
        Tree health = new Tree().with("status", "ok");
        return Replies.json(
                200,
                guard.isAuthorised(call.request())
                        ? health.with("systems", states())
                                .with(
                                        "feeds",
                                        feeds.get().stream()
                                                .map(feed -> feed.status().json())
                                                .toList())
                                .with("store", store())
                                .withAny("cluster", node.map(Node::members))
                        : health.with("needsToken", true));
    }

    private Tree store() {
        Store store = registry.context().store();
        return new Tree()
                .with("state", !store.isDurable() ? "ephemeral" : store.fault().isPresent() ? "refusing" : "ok")
                .withAny("fault", store.fault());
    }

    private List<?> states() {
        return node.isPresent()
                ? node.get().states()
                : registry.all().stream().map(system -> system.state().json()).toList();
    }

    private HttpResponse describe(int status, Call call) {
        LiveSystem system = registry.get(call.system());
        Map<String, Object> settings = system.settings().shown();
        settings.keySet().retainAll(RemoteSettings.SYSTEM.keys());
        return Replies.json(status, system.state().json().with("settings", settings));
    }

    private CompletionStage<HttpResponse> configure(Call call) {
        return call.request()
                .entity()
                .toStrict(PATIENCE_MILLIS, LARGEST_SETTINGS, registry.context().actors())
                .handleAsync(
                        (body, failure) -> {
                            if (failure != null) {
                                throw new Refusal(
                                        Refusal.Kind.TOO_LARGE,
                                        "Settings are at most 1 MiB of JSON, sent within 30 s.");
                            }
                            String text = body.getData().utf8String();
                            boolean created = registry.put(
                                    call.system(),
                                    RemoteSettings.SYSTEM.check(Tree.parse(text.isBlank() ? "{}" : text)));
                            return describe(created ? 201 : 200, call);
                        },
                        registry.context().blocking());
    }

    private HttpResponse delete(Call call) {
        registry.delete(call.system());
        return Replies.empty(204);
    }

    private CompletionStage<HttpResponse> flush(Call call) {
        LiveSystem system = registry.get(call.system());
        return system.flush(call.parameter("run").stream()
                        .mapToLong(Delivery::runId)
                        .findFirst())
                .thenApply(receipt -> Replies.json(200, system.state().json()));
    }

    private CompletionStage<HttpResponse> answer(Call call, Function<Answer, HttpResponse> reply) {
        return registry.get(call.system())
                .questions()
                .answer(
                        call.settings(RemoteSettings.QUESTION, "fresh"),
                        call.parameter("fresh")
                                .filter(value -> !value.equals("false"))
                                .isPresent())
                .thenApply(reply);
    }

    private HttpResponse estimate(Answer answer) {
        return Replies.json(
                200,
                EstimateJson.of(answer)
                        .with(
                                "feed",
                                registry.get(answer.source()).state().feed().word()));
    }
}
