package graphon.cli;

import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.Behaviors;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.actors.Monitor;
import graphon.cluster.Node;
import graphon.numerics.intake.Model;
import graphon.numerics.sums.Checkpoint;
import graphon.protocol.settings.ClusterSettings;
import graphon.protocol.settings.Tuning;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** An actor system for the length of one command. It starts in the background, while the command opens its input. */
final class Engine implements AutoCloseable {
    private final CompletableFuture<ActorSystem<Void>> system;
    private @Nullable Monitor latest;

    Engine() {
        this(Optional.empty());
    }

    Engine(Optional<ClusterSettings> node) {
        system = CompletableFuture.supplyAsync(() -> {
            // Logging must be ready before Akka's threads race to start it.
            org.slf4j.LoggerFactory.getILoggerFactory();
            Config akka = node.map(Node::akka).orElseGet(() -> ConfigFactory.parseResources("alone.conf"));
            return ActorSystem.create(
                    Behaviors.empty(),
                    Node.NAME,
                    ConfigFactory.load(akka.withFallback(ConfigFactory.defaultApplication())));
        });
    }

    ActorSystem<Void> system() {
        return system.join();
    }

    /** A new monitor, in place of the one before, whose sums are let go. */
    Monitor monitor(Model model, Tuning tuning, Optional<Checkpoint> from) {
        if (latest != null) {
            latest.stop();
        }
        latest = Monitor.start(system(), model, tuning, from, change -> {});
        return latest;
    }

    /** Waits for a result. Akka ends the system on a fatal error, and then nothing else would ever answer. */
    <T> T await(CompletionStage<T> stage) {
        CompletableFuture<T> result = stage.toCompletableFuture();
        CompletableFuture.anyOf(result, system().getWhenTerminated().toCompletableFuture())
                .join();
        if (!result.isDone()) {
            throw new IllegalStateException("The actor system stopped.");
        }
        return result.join();
    }

    @Override
    public void close() {
        system.thenAccept(ActorSystem::terminate)
                .exceptionally(neverStarted -> null)
                .getNow(null);
    }
}
