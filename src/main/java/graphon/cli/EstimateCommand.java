package graphon.cli;

import com.typesafe.config.Config;
import graphon.protocol.output.Answer;
import graphon.protocol.output.EstimateJson;
import graphon.protocol.saved.SavedSums;
import graphon.protocol.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code graphon estimate}. */
@Command(
        name = "estimate",
        description = "Estimates the graphon, force, density and drift from readings.",
        footer = {
            "",
            "It reads long tables (t,id,x), wide ones (t,wtr_0.5,wtr_1.0), bare matrices, JSON Lines,",
            "NumPy .npy and LAMMPS dumps, gzipped or not.",
            "",
            "Examples:",
            "  graphon estimate lake.csv --out lake",
            "  graphon estimate run-*.npy --dt 0.01",
            "  graphon simulate ring | graphon estimate - --topology ring --truth ring"
        })
final class EstimateCommand implements Callable<Integer> {
    private final Console console;
    private final Supplier<Engine> engines;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Or - for standard input. Several are independent runs, and are pooled.")
    private List<String> files = List.of();

    @Option(names = "--json", description = "Print the whole estimate as JSON, in place of the summary.")
    private boolean json;

    @Option(names = "--out", paramLabel = "DIR", description = "Write report.html, the JSON, tables and figures there.")
    private @Nullable Path out;

    @Option(names = "--save", paramLabel = "SUMS", description = "Keep the sums in this file.")
    private @Nullable Path save;

    @Option(
            names = "--resume",
            paramLabel = "SUMS",
            description = "Go on from saved sums. Rows that they hold count once.")
    private @Nullable Path resume;

    @Mixin
    private SettingFlags flags = new SettingFlags();

    private EstimateCommand(Console console, Supplier<Engine> engines) {
        this.engines = engines;
        this.console = console;
    }

    static CommandLine create(Console console, Supplier<Engine> engines) {
        CommandLine line = new CommandLine(new EstimateCommand(console, engines));
        FlagGroups.addForSystems(line.getCommandSpec());
        FlagGroups.addForFiles(line.getCommandSpec());
        return line;
    }

    @Override
    public Integer call() throws IOException {
        List<Input> inputs = new ArrayList<>();
        try (Engine engine = engines.get()) {
            Input.addAll(files, console.in(), inputs);
            Config given = flags.given().withFallback(flags.file());
            Optional<SavedSums> earlier = resume == null ? Optional.empty() : Optional.of(SavedSums.read(resume));
            Settings settings = earlier.map(sums -> sums.description().settings(given, String.valueOf(resume)))
                    .orElseGet(() -> Settings.of(given));
            if (save != null) {
                SavedSums.checkTarget(save);
            }
            Optional<OutFolder> folder = out == null
                    ? Optional.empty()
                    : Optional.of(
                            OutFolder.prepare(out, files.stream().map(Path::of).toList()));
            Answer answer = new FileRun(
                            engine, inputs, settings, earlier, Optional.ofNullable(save), new Progress(console))
                    .run();
            console.clearStatus();
            if (json) {
                console.out().print(EstimateJson.of(answer).pretty());
            } else {
                Summary.lines(answer).forEach(console.out()::println);
            }
            console.finish();
            if (folder.isPresent()) {
                console.err()
                        .println("Wrote " + folder.get().write(answer) + ", with the tables and figures beside it.");
            }
            return 0;
        } finally {
            org.apache.commons.io.IOUtils.closeQuietly(inputs.toArray(Input[]::new));
        }
    }
}
