package graphon.cli;

import com.typesafe.config.Config;
import graphon.cli.FlagGroups.Flag;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.simulation.ParticleSystem;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import graphon.protocol.settings.Tuning;
import graphon.protocol.table.TableWriter;
import graphon.streams.Sources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code graphon simulate}. */
@Command(
        name = "simulate",
        description = "Writes the readings of a simulated system as a table.",
        footer = {
            "",
            "Presets: line, ring, sensors, kuramoto, network, switch. docs/simulation.md describes a system's file.",
            "",
            "Example:",
            "  graphon simulate line --particles 5000 --set 'g=exp(-lag / 0.1)' --out line.csv"
        })
final class SimulateCommand implements Callable<Integer> {
    private final Console console;

    @CommandLine.Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "PRESET|FILE.conf", arity = "0..1", description = "The system.")
    private String name = "";

    @Option(
            names = "--like",
            paramLabel = "ESTIMATE.json",
            description = "Run the system that an estimate describes instead.")
    private @Nullable Path like;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
    private @Nullable Path out;

    @Option(
            names = "--to",
            paramLabel = "URL",
            description = "Send the readings to a service instead, as in http://127.0.0.1:8737/v1/systems/NAME.")
    private @Nullable String to;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any key of a system's file, as in F=-2*z.")
    private Map<String, String> pairs = new LinkedHashMap<>();

    private SimulateCommand(Console console) {
        this.console = console;
    }

    static CommandLine create(Console console) {
        CommandLine line = new CommandLine(new SimulateCommand(console));
        CommandSpec spec = line.getCommandSpec();
        FlagGroups.add(
                spec,
                "In place of the system's own",
                new Flag("particles", "N", "How many particles."),
                new Flag("steps", "K", "How many readings follow the first."),
                new Flag("seed", "S", "The same seed gives the same readings."));
        return line;
    }

    @Override
    public Integer call() throws IOException {
        if (name.isEmpty() == (like == null)) {
            throw new InputException("Name one system: a preset (" + String.join(", ", SystemFile.PRESETS)
                    + "), a file, or --like ESTIMATE.json.");
        }
        Config overrides = FlagGroups.given(command, pairs);
        SystemFile file = like == null ? SystemFile.load(name, overrides) : SystemFile.like(like, overrides);
        if (to != null) {
            if (out != null) {
                throw new InputException("Give either --to or --out.");
            }
            new Sender(to, SystemFile.PRESETS.contains(name) ? name : "simulation", console).send(file);
        } else if (out == null) {
            try {
                write(file, console.bytes());
            } catch (IOException e) {
                // A reader that has seen enough, such as head, is no failure.
                if (!"Broken pipe".equals(e.getMessage())) {
                    throw e;
                }
            }
        } else if (Files.exists(out) && !Files.isRegularFile(out)) {
            writeTo(out, file);
        } else {
            replace(out, file);
        }
        return 0;
    }

    /** A run that fails leaves no half table behind, and an older file as it was. */
    private void replace(Path target, SystemFile file) throws IOException {
        Path source = like == null ? Path.of(name) : like;
        if (Files.exists(target) && Files.exists(source) && Files.isSameFile(target, source)) {
            throw new InputException("--out would overwrite the system's own file, " + source + ".");
        }
        Path part = target.resolveSibling(
                target.getFileName() + "." + ProcessHandle.current().pid() + ".part");
        part.toFile().deleteOnExit();
        try {
            writeTo(part, file);
            Files.move(part, target, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(part);
        }
        console.err().println("Wrote " + Numbers.count(file.system().readings()) + " readings to " + target + ".");
    }

    private void writeTo(Path path, SystemFile file) throws IOException {
        try (OutputStream stream = Files.newOutputStream(path)) {
            write(file, stream);
        } catch (java.nio.file.FileSystemException e) {
            String why = e instanceof NoSuchFileException
                    ? "its folder does not exist"
                    : Objects.requireNonNullElse(e.getReason(), "no permission");
            throw new InputException("Cannot write " + out + ": " + why + ".", e);
        }
    }

    private void write(SystemFile file, OutputStream stream) throws IOException {
        ParticleSystem system = file.system();
        Tuning tuning = Settings.defaults().tuning();
        Progress progress = new Progress(console);
        boolean shown = out != null || Files.isRegularFile(Path.of("/dev/stdout"));
        AtomicLong written = new AtomicLong();
        try (Engine engine = new Engine()) {
            engine.await(Sources.simulation(system, file.seed(), tuning.batchSize())
                    .mapAsync(
                            tuning.parallelism(),
                            batch -> CompletableFuture.supplyAsync(
                                    () -> Map.entry(
                                            batch.size(),
                                            TableWriter.rows(
                                                    batch, system.fitted().isPresent())),
                                    engine.system().executionContext()))
                    .runForeach(
                            rows -> {
                                if (written.get() == 0) {
                                    stream.write(TableWriter.header(
                                            system.dimension(), system.fitted().isPresent()));
                                }
                                stream.write(rows.getValue());
                                long readings = written.addAndGet(rows.getKey());
                                if (shown) {
                                    progress.show("Simulating", readings, () -> (double) readings / system.readings());
                                }
                            },
                            engine.system()));
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
        console.clearStatus();
    }
}
