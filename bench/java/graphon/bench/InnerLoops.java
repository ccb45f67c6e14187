package graphon.bench;

import com.typesafe.config.ConfigFactory;
import graphon.numerics.fold.Block;
import graphon.numerics.frames.LocalBacklog;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Round;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.sums.Assembly;
import graphon.numerics.sums.Folded;
import graphon.numerics.sums.RunningSums;
import graphon.protocol.formats.Formats;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.table.TableWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds a reading in each stage, on one core, for a record of four million readings. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(InnerLoops.READINGS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 2, time = 1)
public class InnerLoops {
    static final int READINGS = 4_000_000;

    @Param({"64", "200000"})
    public int particles;

    private final Settings settings = Settings.defaults();
    private final List<Readings> batches = new ArrayList<>();
    private byte[] table;
    private List<Block> blocks;

    @Setup
    public void simulate() {
        ParticleSystem system = SystemFile.load(
                        particles > Layout.FEW ? "line" : "sensors",
                        ConfigFactory.parseMap(Map.of("particles", particles, "steps", READINGS / particles - 1)))
                .system();
        new Simulation(system, 1, settings.tuning().batchSize()).forEachRemaining(batches::add);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.writeBytes("t,id,x\n".getBytes(StandardCharsets.UTF_8));
        batches.forEach(batch -> text.writeBytes(TableWriter.rows(batch, false)));
        table = text.toByteArray();
        blocks = frame();
    }

    @Benchmark
    public long parse() throws IOException {
        long readings = 0;
        try (ReadingSource source = Formats.open(() -> new ByteArrayInputStream(table), settings.reading())) {
            while (source.hasNext()) {
                readings += source.next().size();
            }
        }
        return readings;
    }

    /** Judging, routing, forming steps and framing. */
    @Benchmark
    public List<Block> frame() {
        Intake intake = new Intake(settings.model().withLateness(0), Integer.MAX_VALUE);
        Assembly assembly = new Assembly(LocalBacklog.MAKER, Assembly.Saved.EMPTY);
        Map<Layout, Cohort> cohort = new HashMap<>();
        List<Block> complete = new ArrayList<>();
        for (Readings batch : batches) {
            for (Round round : intake.accept(batch).rounds()) {
                Cohort all = cohort.computeIfAbsent(round.layout(), layout -> new Cohort(layout, Integer.MAX_VALUE));
                assembly.add(round, round.arrivals().stream().map(all::observe).toList(), complete::add, frames -> {});
            }
        }
        return complete;
    }

    /** The fold, the kernel sums and the search for changes. */
    @Benchmark
    public RunningSums fold() {
        RunningSums sums = new RunningSums();
        blocks.forEach(block -> sums.add(Folded.of(block)));
        return sums;
    }
}
