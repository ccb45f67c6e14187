package graphon.cluster;

import akka.actor.typed.ActorSystem;
import akka.http.javadsl.model.ContentTypes;
import akka.http.javadsl.model.HttpEntities;
import akka.http.javadsl.model.HttpEntity;
import akka.http.javadsl.model.HttpHeader;
import akka.http.javadsl.model.HttpMethods;
import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import akka.http.javadsl.model.RequestEntity;
import akka.http.javadsl.model.headers.RawHeader;
import akka.stream.Materializer;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import akka.util.ByteString;
import graphon.protocol.saved.Codec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Carries a request to another node and its response back, with their bodies streamed under backpressure. */
final class Tunnel {

    private static final String LAST_EVENT = "Last-Event-ID";

    private final ActorSystem<?> system;
    private final Pipes pipes;

    Tunnel(ActorSystem<?> system) {
        this.system = system;
        pipes = new Pipes(system, Materializer.matFromSystem(system));
    }

    /** Without its other headers, the token among them: the node that took it has checked those. */
    Wire.Forward send(HttpRequest request, String replyTo) {
        HttpEntity body = request.entity();
        return new Wire.Forward(
                request.method().value(),
                request.getUri().toRelative().toString(),
                body.getContentType().toString(),
                length(body),
                request.getHeader(LAST_EVENT).map(HttpHeader::value),
                body.isKnownEmpty()
                        ? Optional.empty()
                        : Optional.of(pipes.offer(body.withoutSizeLimit().getDataBytes())),
                replyTo);
    }

    HttpRequest receive(Wire.Forward sent) {
        return HttpRequest.create(sent.uri())
                .withMethod(HttpMethods.lookup(sent.method()).orElseThrow())
                .addHeaders(sent.lastEvent().stream()
                        .<HttpHeader>map(id -> RawHeader.create(LAST_EVENT, id))
                        .toList())
                .withEntity(sent.body()
                        .map(body -> entity(sent.contentType(), sent.length(), pipes.take(body)))
                        .orElse(HttpEntities.EMPTY));
    }

    /** The stream exists before the response does, so that whoever waits on it hears if this node is lost. */
    String send(CompletionStage<HttpResponse> response) {
        return pipes.offer(Source.completionStage(response).flatMapConcat(known -> {
            Map<String, String> headers = new LinkedHashMap<>();
            known.getHeaders().forEach(header -> headers.put(header.name(), header.value()));
            HttpEntity body = known.entity();
            Wire.Head head = new Wire.Head(
                    known.status().intValue(), headers, body.getContentType().toString(), length(body));
            return body.getDataBytes().prepend(Source.single(ByteString.fromArray(Codec.bytes(head))));
        }));
    }

    CompletionStage<HttpResponse> receive(String response) {
        return pipes.take(response)
                .prefixAndTail(1)
                .runWith(Sink.head(), system)
                .thenApply(parts -> {
                    Wire.Head head = Wire.read(parts.first().get(0).toArray(), Wire.Head.class);
                    return HttpResponse.create()
                            .withStatus(head.status())
                            .addHeaders(head.headers().entrySet().stream()
                                    .<HttpHeader>map(header -> RawHeader.create(header.getKey(), header.getValue()))
                                    .toList())
                            .withEntity(entity(head.contentType(), head.length(), parts.second()));
                });
    }

    private static Optional<Long> length(HttpEntity body) {
        return body.getContentLengthOption().stream().boxed().findFirst();
    }

    private RequestEntity entity(String type, Optional<Long> length, Source<ByteString, ?> bytes) {
        if (length.equals(Optional.of(0L))) {
            var _ = bytes.runWith(Sink.ignore(), system);
            return HttpEntities.EMPTY;
        }
        return length.<RequestEntity>map(known -> HttpEntities.create(ContentTypes.parse(type), known, bytes))
                .orElseGet(() -> HttpEntities.create(ContentTypes.parse(type), bytes));
    }
}
