package graphon.protocol.settings;

import com.typesafe.config.Config;
import graphon.numerics.InputException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings of the brokers; {@code reference.conf} explains them. They hold secrets, and are never printed. */
public record FeedSettings(
        Optional<String> system, List<String> fields, boolean stamp, Optional<Mqtt> mqtt, Optional<Kafka> kafka) {
    public record Mqtt(
            String host,
            int port,
            boolean secure,
            String topic,
            String username,
            String password,
            Optional<String> clientId,
            Tls tls) {
        @Override
        public String toString() {
            return (secure ? "mqtts://" : "mqtt://") + host + ":" + port;
        }
    }

    public record Kafka(String servers, List<String> topics, Map<String, String> client) {
        @Override
        public String toString() {
            return "kafka://" + servers;
        }
    }

    public static FeedSettings of(Settings settings) {
        Config config = settings.config().getConfig("serve");
        Keys keys = new Keys(config);
        return Hocon.checked(() -> new FeedSettings(
                keys.text("system"),
                keys.list("fields").orElse(List.of()),
                config.getBoolean("stamp"),
                Optional.of(config.getConfig("mqtt"))
                        .filter(mqtt -> !mqtt.getString("url").isEmpty())
                        .map(FeedSettings::mqtt),
                Optional.of(config.getConfig("kafka"))
                        .filter(kafka -> !kafka.getString("servers").isEmpty())
                        .map(FeedSettings::kafka)));
    }

    /** In a cluster a Kafka topic feeds one system, and is read by that system's node. */
    public List<String> fedSystems() {
        return kafka.stream()
                .flatMap(own -> own.topics.stream())
                .map(system::orElse)
                .distinct()
                .toList();
    }

    /** With only the topics that feed one system of a cluster, if there are any. */
    public Optional<FeedSettings> feeding(String name) {
        return kafka.map(all -> new Kafka(
                        all.servers,
                        all.topics.stream()
                                .filter(topic -> system.orElse(topic).equals(name))
                                .toList(),
                        all.client))
                .filter(own -> !own.topics.isEmpty())
                .map(own -> new FeedSettings(Optional.of(name), fields, stamp, Optional.empty(), Optional.of(own)));
    }

    private static Mqtt mqtt(Config config) {
        Matcher url = Pattern.compile(
                        "(?:(mqtts?|tcp|ssl|tls)://)?(?:([^:@/]*)(?::(.*))?@)?([\\w.-]+|\\[[\\w:]+])(?::(\\d{1,5}))?/?")
                .matcher(config.getString("url"));
        if (!url.matches() || (url.group(5) != null && Integer.parseInt(url.group(5)) > 0xffff)) {
            throw new InputException("--mqtt takes an address such as mqtt://host:1883, or mqtts://host:8883 for TLS.");
        }
        boolean secure = url.group(1) != null && Set.of("mqtts", "ssl", "tls").contains(url.group(1));
        Tls tls = Tls.of(config.getConfig("tls"));
        if (!secure && tls.isSet()) {
            throw new InputException(
                    "MQTT's certificates are set, but its address has no TLS. Begin it with mqtts://.");
        }
        return new Mqtt(
                url.group(4),
                url.group(5) != null ? Integer.parseInt(url.group(5)) : secure ? 8883 : 1883,
                secure,
                topic(config, "--mqtt needs --topic, as in 'site/{system}/{id}'."),
                Objects.requireNonNullElse(url.group(2), config.getString("username")),
                Objects.requireNonNullElse(url.group(3), config.getString("password")),
                new Keys(config).text("client-id"),
                tls);
    }

    private static Kafka kafka(Config config) {
        Map<String, String> client = new TreeMap<>();
        if (new Keys(config).isObject("client")) {
            config.getConfig("client")
                    .entrySet()
                    .forEach(entry -> client.put(
                            entry.getKey().replace("\"", ""),
                            String.valueOf(entry.getValue().unwrapped())));
        }
        return new Kafka(config.getString("servers"), Keys.split(topic(config, "--kafka needs --topic.")), client);
    }

    private static String topic(Config config, String otherwise) {
        return Optional.of(config.getString("topic"))
                .filter(topic -> !topic.isEmpty())
                .orElseThrow(() -> new InputException(otherwise));
    }
}
