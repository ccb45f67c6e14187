package graphon.protocol.settings;

import static graphon.numerics.InputException.require;

import com.typesafe.config.Config;
import graphon.protocol.text.Cells;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The settings under {@code serve.cluster}; {@code reference.conf} explains them. They hold secrets, and are never printed.
 *
 * @param seeds the nodes to join
 * @param database a JDBC address
 */
public record ClusterSettings(Address address, List<Address> seeds, String database, Config tls, Spreading spreading) {
    private static final int MOST_SHARES = 256;
    private static final Pattern ADDRESS = Pattern.compile("([\\w.-]+|\\[[\\w:]+]):(\\d{1,5})");
    private static final Pattern DATABASE =
            Pattern.compile("(?:jdbc:)?postgres(?:ql)?:(//[^/@?\\s]+/[^/?\\s]+(?:\\?\\S*)?)");

    /** A system of {@code from} particles or more is cut into so many shares. */
    public record Spreading(int from, int shares) {
        public Spreading {
            require(
                    shares >= 1 && shares <= MOST_SHARES,
                    "serve.cluster.shares must be from 1 to " + MOST_SHARES + ".");
        }
    }

    public record Address(String host, int port) {
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    /** Empty for a service on its own. */
    public static Optional<ClusterSettings> of(Settings settings) {
        Config serve = settings.config().getConfig("serve");
        return Hocon.checked(() -> {
            Config config = serve.getConfig("cluster");
            List<String> seeds = new Keys(config).list("join").orElse(List.of());
            if (config.getString("address").isEmpty()) {
                require(
                        seeds.isEmpty() && config.getString("database").isEmpty(),
                        "--join and --database need --cluster HOST:PORT, this node's own address.");
                return Optional.empty();
            }
            require(
                    !serve.getBoolean("ephemeral")
                            && new Keys(serve).text("data").isEmpty(),
                    "A cluster keeps its systems in --database. Leave out --data and --ephemeral.");
            require(
                    serve.getString("mqtt.url").isEmpty(),
                    "A cluster takes readings over HTTP or from Kafka. Leave out --mqtt.");
            Address own = address(config.getString("address"));
            ClusterSettings cluster = new ClusterSettings(
                    own,
                    seeds.isEmpty()
                            ? List.of(own)
                            : seeds.stream().map(ClusterSettings::address).toList(),
                    database(config.getString("database")),
                    config.getConfig("tls"),
                    new Spreading(config.getInt("spread-from"), config.getInt("shares")));
            cluster.checkExposure();
            return Optional.of(cluster);
        });
    }

    public boolean isSecure() {
        return Tls.of(tls).isSet();
    }

    private void checkExposure() {
        Tls keys = Tls.of(tls);
        boolean local =
                Stream.concat(Stream.of(address), seeds.stream()).allMatch(node -> ServeSettings.isLoopback(node.host));
        require(
                (local && !keys.isSet())
                        || (keys.keystore().isPresent() && keys.trust().isPresent()),
                "Nodes that others could reach need mutual TLS. Set serve.cluster.tls.keystore to this node's key, "
                        + "and serve.cluster.tls.trust to the authority that signs the cluster's keys and no others.");
        if (keys.isSet()) {
            keys.context();
        }
    }

    private static Address address(String text) {
        Matcher parts = ADDRESS.matcher(text);
        int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        require(
                port > 0 && port <= 0xffff && !List.of("0.0.0.0", "[::]").contains(parts.group(1)),
                "--cluster and --join take addresses at which the nodes reach each other, as in 127.0.0.1:25520, not "
                        + Cells.quote(text) + ".");
        return new Address(parts.group(1), port);
    }

    private static String database(String text) {
        Matcher parts = DATABASE.matcher(text);
        require(
                parts.matches(),
                "A cluster needs --database, as in postgresql://HOST:5432/NAME?user=U&password=P. GRAPHON_CLUSTER_DATABASE sets it too.");
        return "jdbc:postgresql:" + parts.group(1);
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
