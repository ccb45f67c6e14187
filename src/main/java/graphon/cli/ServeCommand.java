package graphon.cli;

import akka.actor.typed.ActorSystem;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.actors.Failures;
import graphon.http.Service;
import graphon.numerics.InputException;
import graphon.protocol.settings.ClusterSettings;
import graphon.protocol.settings.ServeSettings;
import graphon.protocol.settings.Settings;
import graphon.service.DemoFeed;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code graphon serve}. */
@Command(
        name = "serve",
        description = "Takes readings as they come, and shows the estimate refining in a browser.",
        footer = {
            "",
            "The flags of a system are the defaults for every new one. GRAPHON_TOKEN sets a bearer token.",
            "",
            "Examples:",
            "  graphon serve --demo",
            "  curl --data-binary @lake.csv http://127.0.0.1:8737/v1/systems/lake/readings"
        })
final class ServeCommand implements Callable<Integer> {
    private final Console console;

    @Option(names = "--port", paramLabel = "P", description = "Default: 8737. With 0, any that is free.")
    private @Nullable String port;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Default: 127.0.0.1. Any other needs a token.")
    private @Nullable String host;

    @Option(names = "--data", paramLabel = "DIR", description = "The store. Default: ~/.local/share/graphon.")
    private @Nullable String data;

    @Option(names = "--ephemeral", description = "Keep nothing.")
    private @Nullable Boolean ephemeral;

    @Option(names = "--mqtt", paramLabel = "URL", description = "Subscribe at a broker, as in mqtt://host:1883.")
    private @Nullable String mqtt;

    @Option(names = "--kafka", paramLabel = "HOST:PORT", description = "Read from Kafka.")
    private @Nullable String kafka;

    @Option(names = "--topic", paramLabel = "T", description = "Kafka's, or MQTT's as in 'site/{system}/{id}'.")
    private @Nullable String topic;

    @Option(names = "--cluster", paramLabel = "HOST:PORT", description = "Be a node of a cluster, at this address.")
    private @Nullable String cluster;

    @Option(names = "--join", paramLabel = "HOST:PORT", description = "Nodes to join, with commas. Default: found one.")
    private @Nullable String join;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "The cluster's store: postgresql://HOST/NAME?user=U.")
    private @Nullable String database;

    @Option(names = "--demo", description = "Feed it a simulated system whose coupling changes.")
    private boolean demo;

    @Mixin
    private SettingFlags flags = new SettingFlags();

    private ServeCommand(Console console) {
        this.console = console;
    }

    static CommandLine create(Console console) {
        CommandLine line = new CommandLine(new ServeCommand(console));
        FlagGroups.addForSystems(line.getCommandSpec());
        return line;
    }

    private Config own() {
        if (topic != null && (mqtt == null) == (kafka == null)) {
            throw new InputException(
                    "--topic goes with one of --mqtt and --kafka. For both, set serve.mqtt.topic and serve.kafka.topic.");
        }
        Map<String, @Nullable Object> own = new HashMap<>();
        own.put("port", port);
        own.put("host", host);
        own.put("data", data);
        own.put("ephemeral", ephemeral);
        own.put("cluster.address", cluster);
        own.put("cluster.join", join);
        own.put("cluster.database", database);
        own.put("mqtt.url", mqtt);
        own.put("kafka.servers", kafka);
        own.put(mqtt == null ? "kafka.topic" : "mqtt.topic", topic);
        own.values().removeIf(Objects::isNull);
        return ConfigFactory.parseMap(own, "the command line").atKey("serve");
    }

    @Override
    public Integer call() {
        System.setProperty("graphon-log", "INFO");
        Config given = own().withFallback(flags.given())
                .withFallback(ServeSettings.fromEnvironment(System.getenv()))
                .withFallback(flags.file());
        Optional<ClusterSettings> node = ClusterSettings.of(Settings.of(given));
        if (demo && node.isPresent()) {
            throw new InputException(
                    "--demo is for a service on its own. Feed a cluster with graphon simulate switch --to URL.");
        }
        try (Engine engine = new Engine(node)) {
            Service service = new Service(given, started(engine, node), Version.number(), System::nanoTime);
            if (demo) {
                DemoFeed.start(service.registry());
            }
            Thread drain = new Thread(() -> {
                LoggerFactory.getLogger(ServeCommand.class).info("Stopping, once the requests under way are answered");
                service.close();
                // Being told to stop is no failure, though Java's own status would say so.
                Runtime.getRuntime().halt(0);
            });
            Runtime.getRuntime().addShutdownHook(drain);
            console.out().println("listening on " + service.url());
            console.out().flush();
            try {
                engine.await(service.removed()
                        .thenCompose(gone -> drain.isAlive()
                                ? new CompletableFuture<Void>()
                                : CompletableFuture.completedFuture(null)));
            } finally {
                Runtime.getRuntime().removeShutdownHook(drain);
            }
            console.err()
                    .println(
                            "graphon: This node was cut off from its cluster, and has stopped. Start it again with --join.");
            return 1;
        }
    }

    private static ActorSystem<Void> started(Engine engine, Optional<ClusterSettings> node) {
        try {
            return engine.system();
        } catch (CompletionException e) {
            throw node.isPresent() && Failures.unwrap(e) instanceof akka.remote.RemoteTransportException
                    ? new InputException(
                            "Cannot listen on " + node.get() + ". Is --cluster this machine's, and its port free?", e)
                    : e;
        }
    }
}
