package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.protocol.read.Tick;
import graphon.protocol.text.Cells;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings under {@code serve}; {@code reference.conf} explains them. They hold secrets, and are never printed.
 *
 * @param staleAfter empty if it follows the feed's own pauses
 * @param data the store's folder, unless nothing is to be kept
 */
public record ServeSettings(
        String host,
        int port,
        String token,
        Optional<Tls> tls,
        List<String> names,
        Limits limits,
        Optional<Duration> staleAfter,
        Duration drain,
        Optional<Path> data,
        int checkpointEvery) {
    private static final int SHORTEST_TOKEN = 8;

    public record Limits(int systems, int particles, long body, int uploads, int subscribers) {}

    public ServeSettings {
        if (port < 0 || port > 0xffff) {
            throw new InputException("--port must be from 0 to 65535.");
        }
        if (!token.isEmpty() && (token.length() < SHORTEST_TOKEN || !token.matches("[!-~]+"))) {
            throw new InputException(
                    "A token has " + SHORTEST_TOKEN + " characters or more, in ASCII and with no space.");
        }
    }

    public static ServeSettings of(Settings settings) {
        Config config = settings.config().getConfig("serve");
        Keys keys = new Keys(config);
        return Hocon.checked(() -> new ServeSettings(
                config.getString("host"),
                Hocon.wholeNumber(config, "port"),
                config.getString("token"),
                Optional.of(Tls.of(config.getConfig("tls"))).filter(Tls::isSet),
                keys.list("names").orElse(List.of()),
                new Limits(
                        Hocon.wholeNumber(config, "most-systems"),
                        Hocon.wholeNumber(config, "most-particles"),
                        config.getBytes("most-body"),
                        Hocon.wholeNumber(config, "most-uploads"),
                        Hocon.wholeNumber(config, "most-subscribers")),
                keys.text("stale-after")
                        .map(text -> Duration.ofMillis((long)
                                (1000 * new TimeScale(Tick.S, ZoneOffset.UTC, true).duration("stale-after", text)))),
                config.getDuration("drain"),
                Optional.of(keys.text("data").map(Path::of).orElseGet(ServeSettings::usualFolder))
                        .filter(folder -> !config.getBoolean("ephemeral")),
                Hocon.wholeNumber(config, "checkpoint-every")));
    }

    public static boolean isLoopback(String host) {
        try {
            return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            throw new InputException("There is no host " + Cells.quote(host) + ".", e);
        }
    }

    private static Path usualFolder() {
        return Stream.of("XDG_DATA_HOME", "LOCALAPPDATA")
                .flatMap(name -> Stream.ofNullable(System.getenv(name)))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .findFirst()
                .orElse(Path.of(
                        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
                        ".local",
                        "share"))
                .resolve("graphon");
    }

    /** GRAPHON_MAX_GAP sets max-gap, and GRAPHON_TLS_KEYSTORE serve.tls.keystore. */
    public static Config fromEnvironment(Map<String, String> environment) {
        Map<String, String> given = new HashMap<>();
        Settings.defaults().config().entrySet().forEach(setting -> {
            String name = setting.getKey()
                    .replaceFirst("^serve\\.", "")
                    .replaceAll("[.-]", "_")
                    .toUpperCase(Locale.ROOT);
            Optional.ofNullable(environment.get("GRAPHON_" + name))
                    .ifPresent(value -> given.put(setting.getKey(), value));
        });
        return ConfigFactory.parseMap(given, "the environment");
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
