package graphon.testkit;

import akka.NotUsed;
import akka.stream.javadsl.Source;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.simulation.Truth;
import graphon.protocol.settings.SystemFile;
import graphon.streams.Sources;

/**
 * A seeded simulation with a known graphon, as a source of readings.
 *
 * <pre>{@code
 * SimulatedSystem ring = SimulatedSystem.preset("sensors", "particles = 12, steps = 4000").withSeed(7);
 * ring.source().via(Estimates.flow(ring.model()));
 * }</pre>
 */
public record SimulatedSystem(ParticleSystem system, long seed, int batchSize) {
    private static final int USUAL_BATCH = 1024;

    /** One of line, ring, sensors, kuramoto, network and switch, with some keys changed, in HOCON. */
    public static SimulatedSystem preset(String name, String keys) {
        SystemFile file = SystemFile.load(name, ConfigFactory.parseString(keys));
        return new SimulatedSystem(file.system(), file.seed(), USUAL_BATCH);
    }

    /** Another run of the same system. */
    public SimulatedSystem withSeed(long other) {
        return new SimulatedSystem(system, other, batchSize);
    }

    /** The same readings, so many at a time. */
    public SimulatedSystem inBatchesOf(int size) {
        return new SimulatedSystem(system, seed, size);
    }

    /** In order of time, and the same whenever it is run. */
    public Source<Readings, NotUsed> source() {
        return Sources.simulation(system, seed, batchSize);
    }

    /** The same batches, for plain calls, a test source or an actor. */
    public Iterable<Readings> batches() {
        return () -> new Simulation(system, seed, batchSize);
    }

    /** What an estimator has to be told of this system: its topology, and its state's period. */
    public Model model() {
        Model model = Model.on(system.topology());
        return system.wrap().wraps() ? model.withStatePeriod(system.wrap().period()) : model;
    }

    /** To hold an estimate against. */
    public Truth truth() {
        return new Truth(system);
    }

    /** How many there are in all. */
    public long readings() {
        return system.readings();
    }
}
