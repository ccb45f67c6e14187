package graphon.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.actors.Failures;
import graphon.cli.SettingFlags.Flag;
import graphon.numerics.InputException;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.simulation.Truth;
import graphon.protocol.json.EstimateJson;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code graphon estimate}. */
@Command(
        name = "estimate",
        description = "Estimates the graphon, force, density and drift from a table of readings.",
        footer = {
            "",
            "A long table has the header t,id,x. A wide one has a time column, then one for each sensor",
            "with its position in the name, as in wtr_0.5.",
            "",
            "Examples:",
            "  graphon estimate lake.csv",
            "  graphon simulate ring | graphon estimate - --topology ring --truth ring"
        })
final class EstimateCommand implements Callable<Integer> {
    private final Console console;

    @CommandLine.Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "FILE", description = "The table, or - for standard input.")
    private String file = "-";

    @Option(names = "--json", description = "Print the whole estimate as JSON, in place of the summary.")
    private boolean json;

    @Option(
            names = "--truth",
            paramLabel = "SYSTEM",
            description = "Draw a preset or system file beside the estimate, and give the error.")
    private @Nullable String truth;

    @Option(names = "--config", paramLabel = "FILE", description = "Read settings from a HOCON file.")
    private @Nullable Path config;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any setting, as in paper.kappa1=0.05.")
    private Map<String, String> pairs = new LinkedHashMap<>();

    private EstimateCommand(Console console) {
        this.console = console;
    }

    static CommandLine create(Console console) {
        CommandLine line = new CommandLine(new EstimateCommand(console));
        CommandSpec spec = line.getCommandSpec();
        SettingFlags.addGroup(
                spec,
                "The model",
                new Flag("topology", "line|ring", "Where the labels lie. Default: line."),
                new Flag("ring-length", "L", "Once round the ring. Default: the range plus one spacing."),
                new Flag("state-period", "P", "The state wraps, as a phase does."),
                new Flag(
                        "graphon", "FORM", "lag, directed or general. Default: lag, unless the data call for another."),
                new Flag("force", "FORMULA", "A known F, in z. g then comes out in absolute size."),
                new Flag("method", "weighted|paper", "Default: weighted. The paper's (2.5) is far less accurate."),
                new Flag("g0", "G", "g's value at the smallest lag. Default: 1."));
        SettingFlags.addGroup(
                spec,
                "Density and drift",
                new Flag("at", "T,LABEL,X", "Give them at this point. Repeatable."),
                new Flag("bandwidth", "HT,HU,HX", "Kernel half-widths. Default: chosen from the data."));
        SettingFlags.addGroup(
                spec,
                "The table",
                new Flag("time", "COLUMN", "The time, where its name does not tell."),
                new Flag("id", "COLUMN", "The particle."),
                new Flag("label", "COLUMN", "Its fixed position. Default: the number in the id."),
                new Flag("state", "C[,C...]", "Its state, of up to three dimensions."),
                new Flag("columns", "GLOB", "A wide table's sensor columns."),
                new Flag("label-range", "A,B", "Reject labels outside this range."),
                new Flag("lateness", "D", "Leave out readings later than this. Default: sort the table."),
                new Flag("max-gap", "D", "A longer gap breaks a path. Default: 4.5 sampling steps."));
        return line;
    }

    @Override
    public Integer call() throws IOException {
        try (Engine engine = new Engine();
                Input input = Input.of(file, console.in())) {
            Config flags = SettingFlags.given(command, pairs);
            Settings settings = Settings.of(config == null ? flags : flags.withFallback(Settings.file(config)));
            Optional<Truth> known = Optional.ofNullable(truth)
                    .map(name -> new Truth(
                            SystemFile.load(name, ConfigFactory.empty()).system()));
            TableRun.Result table = read(engine, input, settings);
            console.status("Solving");
            Estimate estimate = engine.await(table.monitor().estimate(settings.question()));
            console.clearStatus();
            if (estimate.findings().isEmpty()) {
                throw new InputException(input.name() + ": " + String.join(" ", estimate.notes()));
            }
            if (json) {
                OptionalDouble error = known.flatMap(system -> system.error(estimate))
                        .map(OptionalDouble::of)
                        .orElse(OptionalDouble.empty());
                EstimateJson.write(
                        estimate,
                        new EstimateJson.Caption(Version.number(), input.name(), table.account(), settings, error),
                        console.out());
            } else {
                console.out()
                        .println(input.name() + ": "
                                + String.join("\n  ", table.account().sentences()) + "\n");
                new Summary(estimate, settings.question(), table.account().calendar(), known)
                        .lines()
                        .forEach(console.out()::println);
            }
            console.finish();
            return 0;
        }
    }

    private TableRun.Result read(Engine engine, Input input, Settings settings) throws IOException {
        try {
            return new TableRun(engine, input, settings, new Progress(console)).run();
        } catch (RuntimeException e) {
            throw Failures.unwrap(e) instanceof InputException fault
                    ? new InputException(input.name() + ": " + fault.getMessage(), fault)
                    : e;
        }
    }
}
