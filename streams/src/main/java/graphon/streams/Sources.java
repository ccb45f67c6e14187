package graphon.streams;

import akka.NotUsed;
import akka.stream.ActorAttributes;
import akka.stream.javadsl.Source;
import graphon.numerics.intake.Readings;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import java.util.Iterator;
import java.util.function.Supplier;

/** Sources of readings. A file, a feed and the simulator differ in nothing else. */
public final class Sources {
    private Sources() {}

    /** Each materialisation runs the system anew, and gives the same readings for the same seed. */
    public static Source<Readings, NotUsed> simulation(ParticleSystem system, long seed, int batchSize) {
        return blocking(() -> new Simulation(system, seed, batchSize));
    }

    /** Batches from an iterator that may block, on a thread of its own and only a few ahead of demand. */
    public static Source<Readings, NotUsed> blocking(Supplier<Iterator<Readings>> batches) {
        return Source.fromIterator(batches::get)
                .addAttributes(ActorAttributes.dispatcher("akka.actor.default-blocking-io-dispatcher"))
                .async();
    }
}
