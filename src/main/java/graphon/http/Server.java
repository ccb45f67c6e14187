package graphon.http;

import akka.http.javadsl.ConnectionContext;
import akka.http.javadsl.Http;
import akka.http.javadsl.ServerBinding;
import akka.http.javadsl.ServerBuilder;
import graphon.cluster.Node;
import graphon.numerics.InputException;
import graphon.protocol.settings.ServeSettings;
import graphon.service.Feed;
import graphon.service.Registry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** The service's port. */
final class Server implements AutoCloseable {
    private final ServeSettings settings;

    private final Events events;
    private final Routes routes;
    private final ServerBinding binding;

    Server(Registry registry, Supplier<List<Feed>> feeds, Optional<Node> node) {
        settings = registry.context().serve();

        events = new Events(registry);
        routes = new Routes(registry, feeds, node, new Uploads(registry), events);
        node.ifPresent(own -> own.answerWith(routes));
        ServerBuilder plain = Http.get(registry.context().actors()).newServerAt(settings.host(), settings.port());
        ServerBuilder server = settings.tls()
                .map(tls -> plain.enableHttps(ConnectionContext.httpsServer(tls.context())))
                .orElse(plain);
        try {
            binding = server.bind(routes::handle).toCompletableFuture().join();
        } catch (CompletionException e) {
            throw new InputException(
                    "Cannot listen on " + settings + ". Is the port in use? Choose another with --port.", e);
        }
    }

    static void checkExposure(ServeSettings settings) {
        if (settings.token().isEmpty() && !ServeSettings.isLoopback(settings.host())) {
            throw new InputException(
                    "Others could reach " + settings.host()
                            + ", so it needs a token. Set GRAPHON_TOKEN to a long random one, and serve.tls to keep it secret.");
        }
    }

    String url() {
        String host = settings.host().contains(":") ? "[" + settings.host() + "]" : settings.host();
        return (settings.tls().isPresent() ? "https://" : "http://") + host + ":"
                + binding.localAddress().getPort();
    }

    List<Routes.Endpoint> endpoints() {
        return routes.endpoints();
    }

    /** Takes no new request, and waits for those under way. */
    @Override
    public void close() {
        events.close();
        binding.terminate(settings.drain()).toCompletableFuture().join();
    }
}
