package graphon.http;

import akka.http.javadsl.model.HttpResponse;
import akka.stream.javadsl.StreamConverters;
import com.typesafe.config.Config;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.protocol.settings.RemoteSettings;
import graphon.protocol.settings.ServeSettings;
import graphon.service.Delivery;
import graphon.service.Refusal;
import graphon.service.Registry;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;

/** Streams request bodies into their systems, each on a thread of its own. */
final class Uploads {
    private static final Duration SILENCE = Duration.ofSeconds(60);
    private static final Pattern UNREADABLE = Pattern.compile("multipart/.*|.*(xml|html|zip|excel|parquet).*(?<!gzip)");

    private final Registry registry;
    private final ServeSettings.Limits limits;
    private final Semaphore slots;

    Uploads(Registry registry) {
        this.registry = registry;
        limits = registry.context().serve().limits();
        slots = new Semaphore(limits.uploads());
    }

    CompletionStage<HttpResponse> take(Call call) {
        Config options = call.settings(RemoteSettings.READING, "run");
        String type = call.request().entity().getContentType().mediaType().toString();
        if (UNREADABLE.matcher(type).matches()) {
            throw new InputException(
                    "Readings come as the body itself, in CSV, JSON, JSON Lines or .npy, and not as " + type + ".");
        }
        if (call.request().entity().getContentLengthOption().orElse(0) > limits.body()) {
            throw tooLarge();
        }
        if (!slots.tryAcquire()) {
            throw new Refusal(
                    Refusal.Kind.TOO_MANY,
                    "The service is at its limit of " + limits.uploads() + " uploads at once. Try again.");
        }
        return CompletableFuture.supplyAsync(
                        () -> read(call, options), registry.context().blocking())
                .whenComplete((response, failure) -> slots.release());
    }

    private HttpResponse read(Call call, Config options) {
        try (InputStream body = call.request()
                .entity()
                .withSizeLimit(limits.body())
                .getDataBytes()
                .runWith(
                        StreamConverters.asInputStream(SILENCE),
                        registry.context().actors())) {
            try {
                return reply(Delivery.of(
                        registry,
                        call.system(),
                        org.apache.commons.io.input.CloseShieldInputStream.wrap(body),
                        options,
                        call.parameter("run")));
            } catch (UncheckedIOException e) {
                throw e.getCause();
            } catch (RuntimeException e) {
                // A client that is still sending may never see an early reply.
                body.transferTo(OutputStream.nullOutputStream());
                throw e;
            }
        } catch (IOException e) {
            if (e.getCause() instanceof akka.http.scaladsl.model.EntityStreamSizeException) {
                throw tooLarge();
            }
            throw new InputException("The body broke off. Send it again: repeats change nothing.", e);
        }
    }

    private static HttpResponse reply(Delivery delivery) {
        return delivery.restarted()
                ? Replies.json(
                        409,
                        delivery.json()
                                .with(
                                        "error",
                                        "This run has started again from its beginning, with other states, and cannot be joined to the readings before. "
                                                + "Send it as a run of its own with ?run=NAME, or delete the system first. A sequel with no times of its own needs ?start=TIME."))
                : Replies.json(200, delivery.json());
    }

    private Refusal tooLarge() {
        return new Refusal(
                Refusal.Kind.TOO_LARGE,
                "A body is at most " + Numbers.count(limits.body())
                        + " bytes. Send the readings in pieces, or raise serve.most-body.");
    }
}
