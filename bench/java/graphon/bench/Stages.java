package graphon.bench;

import com.typesafe.config.ConfigFactory;
import graphon.numerics.fold.Block;
import graphon.numerics.frames.LocalBacklog;
import graphon.numerics.intake.Cohort;
import graphon.numerics.intake.Intake;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Parcel;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Round;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Simulation;
import graphon.numerics.sums.Assembly;
import graphon.numerics.sums.Folded;
import graphon.numerics.sums.RunningSums;
import graphon.protocol.formats.Formats;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.saved.Codec;
import graphon.protocol.saved.Entry;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.table.TableWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints, for a crowd of some size, the bytes that leave each stage and the milliseconds that it takes, for one frame. */
public final class Stages {
    private static final List<String> NAMES = List.of("request", "parse", "judge", "steps", "bin", "fold", "add");

    private final long[] nanos = new long[NAMES.size()];
    private final long[] bytes = new long[NAMES.size()];
    private final Settings settings = Settings.defaults();
    private final Intake intake =
            new Intake(settings.model().live(), settings.tuning().cohortSize());
    private final Assembly assembly = new Assembly(LocalBacklog.MAKER, Assembly.Saved.EMPTY);
    private final RunningSums sums = new RunningSums();
    private final Map<Integer, Cohort> cohorts = new HashMap<>();
    private final BitSet met = new BitSet();
    private long frames;
    private long steps;

    private Stages() {}

    public static void main(String[] arguments) throws IOException {
        ParticleSystem system = SystemFile.load(
                        "line", ConfigFactory.parseString("steps = 90, particles = " + arguments[0]))
                .system();
        Stages stages = new Stages();
        // The first half warms the JIT, and has the first readings' extra work.
        Simulation simulation = new Simulation(system, 1, system.particles());
        for (int step = 0; simulation.hasNext(); step++) {
            if (step == 42) {
                Arrays.fill(stages.nanos, 0);
                Arrays.fill(stages.bytes, 0);
                stages.frames = 0;
                stages.steps = 0;
            }
            stages.take(simulation.next());
            stages.steps++;
        }
        for (int stage = 0; stage < NAMES.size(); stage++) {
            // Frames are folded a block at a time.
            long frames = stage < 4 ? stages.steps : stages.frames;
            System.out.println(NAMES.get(stage) + " " + stages.bytes[stage] / frames + " "
                    + stages.nanos[stage] / 1e6 / (double) frames);
        }
    }

    private void take(Readings frame) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.writeBytes(TableWriter.header(1, false));
        text.writeBytes(TableWriter.rows(frame, false));
        byte[] request = text.toByteArray();
        bytes[0] += request.length;
        List<Readings> batches = new ArrayList<>();
        try (ReadingSource source = Formats.open(() -> new ByteArrayInputStream(request), settings.reading())) {
            timed(1, () -> source.forEachRemaining(batches::add));
        }
        List<Block> blocks = new ArrayList<>();
        for (Readings batch : batches) {
            bytes[1] += Codec.bytes(Entry.of(batch)).length;
            frame(batch, blocks);
        }
        for (Block block : blocks) {
            List<Folded> folded = new ArrayList<>();
            timed(5, () -> folded.add(Folded.of(block)));
            timed(6, () -> sums.add(folded.get(0)));
            frames += block.frames().size();
            bytes[4] += block.frames().stream()
                    .mapToLong(each -> Codec.bytes((Record) each).length)
                    .sum();
            bytes[5] += Codec.bytes(folded.get(0).epoch()).length
                    + folded.get(0)
                            .edges()
                            .map(edges -> Codec.bytes(edges).length)
                            .orElse(0);
            bytes[6] += block.frames().stream()
                    .mapToLong(each -> Codec.bytes(each.slice(block.grid().layout())).length)
                    .sum();
        }
    }

    private void frame(Readings batch, List<Block> blocks) {
        List<Round> rounds = new ArrayList<>();
        timed(2, () -> rounds.addAll(intake.accept(batch).rounds()));
        for (Round round : rounds) {
            bytes[2] += Codec.bytes(Parcel.of(round, round.arrivals(), met)).length;
            List<Observed> answers = new ArrayList<>();
            timed(
                    3,
                    () -> round.arrivals()
                            .forEach(own -> answers.add(cohorts.computeIfAbsent(
                                            own.cohort(),
                                            cohort -> new Cohort(
                                                    round.layout(),
                                                    settings.tuning().cohortSize()))
                                    .observe(own))));
            bytes[3] += answers.stream()
                    .mapToLong(answer -> Codec.bytes(answer.withoutRanks()).length)
                    .sum();
            timed(4, () -> assembly.add(round, answers, blocks::add, closed -> {}));
        }
    }

    private void timed(int stage, Runnable work) {
        long start = System.nanoTime();
        work.run();
        nanos[stage] += System.nanoTime() - start;
    }
}
