package graphon.http;

import akka.http.javadsl.model.HttpRequest;
import com.typesafe.config.Config;
import graphon.numerics.InputException;
import graphon.protocol.settings.RemoteSettings;
import graphon.protocol.text.Cells;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A request that has found its route. {@code system} is the name in its path, if that has one. */
record Call(HttpRequest request, String system) {
    Optional<String> parameter(String name) {
        return query().get(name);
    }

    /** The query as settings, but for the route's own parameters. */
    Config settings(RemoteSettings allowed, String... own) {
        Map<String, Object> given = new HashMap<>();
        query().toMultiMap().forEach((key, values) -> {
            if (values.size() > 1 && !key.equals("at")) {
                throw new InputException("The query gives " + Cells.quote(key) + " twice.");
            }
            given.put(
                    key,
                    key.equals("at")
                            ? query().toList().stream()
                                    .filter(pair -> pair.first().equals(key))
                                    .map(akka.japi.Pair::second)
                                    .toList()
                            : values.get(0));
        });
        Stream.of(own).forEach(given::remove);
        return allowed.check(given);
    }

    private akka.http.javadsl.model.Query query() {
        try {
            return request.getUri().query();
        } catch (akka.http.scaladsl.model.IllegalUriException e) {
            throw new InputException("The query cannot be read. Percent-encode its values.", e);
        }
    }
}
