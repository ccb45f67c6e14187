package graphon.cli;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Behaviors;
import graphon.actors.Monitor;
import graphon.actors.MonitorActor;
import graphon.numerics.intake.Model;
import graphon.protocol.messages.MonitorCommand;
import graphon.protocol.settings.Tuning;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** An actor system for the length of one command. It starts in the background, while the command opens its input. */
final class Engine implements AutoCloseable {
    private final CompletableFuture<ActorSystem<Void>> system = CompletableFuture.supplyAsync(() -> {
        // Logging must be ready before Akka's threads race to start it.
        org.slf4j.LoggerFactory.getILoggerFactory();
        return ActorSystem.create(Behaviors.empty(), "graphon");
    });
    private int monitors;

    ActorSystem<Void> system() {
        return system.join();
    }

    Monitor monitor(Model model, Tuning tuning) {
        ActorRef<MonitorCommand> actor =
                system().systemActorOf(MonitorActor.create(model, tuning), "monitor-" + monitors++, Props.empty());
        return new Monitor(actor, system(), tuning);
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
