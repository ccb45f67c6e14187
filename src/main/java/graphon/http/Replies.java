package graphon.http;

import akka.http.javadsl.model.ContentTypes;
import akka.http.javadsl.model.HttpHeader;
import akka.http.javadsl.model.HttpResponse;
import akka.http.javadsl.model.headers.RawHeader;
import graphon.actors.Failures;
import graphon.numerics.InputException;
import graphon.protocol.messages.OverloadedException;
import graphon.protocol.output.Tree;
import graphon.service.Refusal;
import graphon.store.StoreException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The service's responses. A failure is JSON with an {@code error} that names the cause and the mend. */
final class Replies {
    private static final Logger LOG = LoggerFactory.getLogger(Replies.class);
    private static final List<HttpHeader> ALWAYS = List.of(
            RawHeader.create("X-Content-Type-Options", "nosniff"),
            RawHeader.create("Cache-Control", "no-store"),
            RawHeader.create("Cross-Origin-Resource-Policy", "same-origin"),
            RawHeader.create(
                    "Content-Security-Policy",
                    "default-src 'none'; connect-src 'self'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'"));

    private Replies() {}

    static HttpResponse empty(int status) {
        return HttpResponse.create().withStatus(status).addHeaders(ALWAYS);
    }

    static HttpResponse json(int status, Tree body) {
        return empty(status).withEntity(ContentTypes.APPLICATION_JSON, body.compact() + "\n");
    }

    static HttpResponse html(String page) {
        return empty(200).withEntity(ContentTypes.TEXT_HTML_UTF8, page);
    }

    static HttpResponse error(int status, String message) {
        HttpResponse response = json(status, new Tree().with("error", message));
        return status == 429 || status == 503 ? response.addHeader(RawHeader.create("Retry-After", "1")) : response;
    }

    static HttpResponse failure(Throwable thrown) {
        Throwable fault = Failures.unwrap(thrown);
        String message = String.valueOf(fault.getMessage());
        return switch (fault) {
            case Refusal refusal -> error(status(refusal.kind()), message);
            case InputException _ -> error(400, message);
            case OverloadedException _, StoreException _ -> error(503, message);
            default -> {
                LOG.error("A request failed", fault);
                yield error(500, "The service failed. Its log says where.");
            }
        };
    }

    private static int status(Refusal.Kind kind) {
        return switch (kind) {
            case UNKNOWN -> 404;
            case CLASH -> 409;
            case TOO_LARGE -> 413;
            case TOO_MANY -> 429;
            case UNAVAILABLE -> 503;
            case FAILED -> 500;
        };
    }
}
