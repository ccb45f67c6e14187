package graphon.bench;

import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.Behaviors;
import akka.stream.javadsl.Source;
import com.typesafe.config.ConfigFactory;
import graphon.actors.Monitor;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Topology;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.sums.Snapshot;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.settings.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Readings a second from batches in memory, through the actors and the stream, to folded sums. Its arguments are the keys
 * of the {@code line} preset to change, and the cohort size.
 */
public final class InMemory {
    private InMemory() {}

    public static void main(String[] arguments) {
        ParticleSystem system =
                SystemFile.load("line", ConfigFactory.parseString(arguments[0])).system();
        Tuning tuning = Settings.of(ConfigFactory.parseString("cohort-size = " + arguments[1]))
                .tuning();
        List<Readings> batches = new ArrayList<>();
        new Simulation(system, 1, tuning.batchSize()).forEachRemaining(batches::add);
        ActorSystem<Void> actors = ActorSystem.create(Behaviors.empty(), "bench");
        Rounds.printRates(system.readings(), () -> {
            Monitor monitor =
                    Monitor.start(actors, Model.on(Topology.LINE).live(), tuning, Optional.empty(), change -> {});
            Snapshot sums = Source.from(batches)
                    .via(monitor.ingest())
                    .run(actors)
                    .thenCompose(done -> monitor.flush())
                    .thenCompose(receipt -> monitor.snapshot())
                    .toCompletableFuture()
                    .join();
            monitor.stop();
            return sums.counts().of(Fate.ACCEPTED);
        });
        actors.terminate();
    }
}
