package graphon.http;

import akka.http.javadsl.model.HttpHeader;
import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import akka.http.javadsl.model.headers.RawHeader;
import graphon.protocol.settings.ServeSettings;
import graphon.protocol.text.Cells;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps out those who lack the token, and web pages from elsewhere that would act through the user's browser. */
record Guard(ServeSettings settings) {
    private static final Pattern OWN_MACHINE = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    /** The refusal, if the request gets one. An open page holds no readings, and needs no token. */
    Optional<HttpResponse> check(HttpRequest request, boolean open) {
        String host = header(request, "Host").orElse("").toLowerCase(Locale.ROOT);
        String name = host.replaceFirst(":\\d+$", "");
        // A page that has pointed its own name at this machine still sends that name.
        if (settings.token().isEmpty()
                && !OWN_MACHINE.matcher(name).matches()
                && !settings.names().contains(name)) {
            return Optional.of(Replies.error(
                    403,
                    "The host name " + Cells.quote(name) + " is not this service's. Add it to serve.names if it is."));
        }
        boolean foreignOrigin = header(request, "Origin")
                .filter(origin -> !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host))
                .isPresent();
        boolean foreignSite = header(request, "Sec-Fetch-Site")
                .filter(site -> site.equals("cross-site") || site.equals("same-site"))
                .isPresent();
        if (foreignOrigin || (foreignSite && !open)) {
            return Optional.of(Replies.error(403, "Pages from other origins may not use this service."));
        }
        return open || isAuthorised(request)
                ? Optional.empty()
                : Optional.of(Replies.error(
                                401, "This service needs its token, as in the header Authorization: Bearer TOKEN.")
                        .addHeader(RawHeader.create("WWW-Authenticate", "Bearer")));
    }

    boolean isAuthorised(HttpRequest request) {
        String given = header(request, "Authorization")
                .filter(value -> value.regionMatches(true, 0, "Bearer ", 0, 7))
                .map(value -> value.substring(7))
                .orElse("");
        return settings.token().isEmpty()
                || MessageDigest.isEqual(
                        given.getBytes(StandardCharsets.UTF_8), settings.token().getBytes(StandardCharsets.UTF_8));
    }

    static Optional<String> header(HttpRequest request, String name) {
        return request.getHeader(name).map(HttpHeader::value);
    }
}
