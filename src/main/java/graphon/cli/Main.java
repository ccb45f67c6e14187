package graphon.cli;

import graphon.actors.Failures;
import graphon.numerics.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code graphon} command. Exit status: 0 with any verdict, 2 for bad usage or input, 1 for a failure of ours. */
@Command(
        name = "graphon",
        description = "Estimates how noisy units are coupled, from their readings alone.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footer = {"", "Examples:", "  graphon demo", "  graphon estimate lake.csv --out lake", "  graphon serve --help"
        })
public final class Main {
    private static final int BAD_INPUT = 2;
    private static final int OUR_FAULT = 1;

    private Main() {}

    public static void main(String[] arguments) {
        // Only the service logs unasked, and the log's settings are slow to read.
        if (System.getenv("GRAPHON_LOG") == null && names(arguments, "estimate")) {
            silenceLog();
        }
        if (Boolean.getBoolean("graphon-trim-heap")) {
            HeapTrimmer.start();
        }
        System.exit(run(Console.ofProcess(), arguments));
    }

    static void silenceLog() {
        System.setProperty("slf4j.provider", NOP_FallbackServiceProvider.class.getName());
        System.setProperty("slf4j.internal.verbosity", "ERROR");
    }

    private static boolean names(String[] arguments, String command) {
        return arguments.length > 0 && arguments[0].equals(command);
    }

    static int run(Console console, String... arguments) {
        // Starting Akka takes as long as reading the command line and opening the input, and the other core is idle.
        try (Engine early = names(arguments, "estimate") ? new Engine() : null) {
            return run(console, () -> early == null ? new Engine() : early, arguments);
        }
    }

    private static int run(Console console, Supplier<Engine> engine, String[] arguments) {
        CommandLine command = new CommandLine(new Main());
        if (names(arguments, "estimate")) {
            // Each command's options take time to describe.
            command.addSubcommand(EstimateCommand.create(console, engine));
        } else {
            command.addSubcommand(new DemoCommand(console))
                    .addSubcommand(EstimateCommand.create(console, engine))
                    .addSubcommand(SimulateCommand.create(console))
                    .addSubcommand(ServeCommand.create(console))
                    .addSubcommand(new CompletionCommand(console));
        }
        command.setExpandAtFiles(false)
                .setOut(console.out())
                .setErr(console.err())
                .setParameterExceptionHandler((fault, given) -> {
                    console.err().println("graphon: " + fault.getMessage());
                    CommandLine.UnmatchedArgumentException.printSuggestions(fault, console.err());
                    console.err()
                            .println("See '"
                                    + fault.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                    return BAD_INPUT;
                })
                .setExecutionExceptionHandler((fault, failed, parsed) -> report(fault, console));
        try {
            return command.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
        } catch (OutOfMemoryError full) {
            return report(full, console);
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    private static int report(Throwable thrown, Console console) {
        Throwable fault = Failures.unwrap(thrown);
        console.clearStatus();
        if (fault instanceof InputException) {
            console.err().println("graphon: " + fault.getMessage());
            return BAD_INPUT;
        }
        if (fault instanceof OutOfMemoryError || fault.getCause() instanceof OutOfMemoryError) {
            console.err().println("graphon: Out of memory. Give Java more, as in JAVA_OPTS=-Xmx4g.");
        } else if (fault instanceof IOException || fault instanceof UncheckedIOException) {
            console.err().println("graphon: Reading or writing failed: " + fault.getMessage());
        } else {
            console.err()
                    .println("graphon: Internal failure: " + fault
                            + "\nGRAPHON_LOG=ERROR shows where. Please report it.");
            org.slf4j.LoggerFactory.getLogger(Main.class).error("The command failed", fault);
        }
        return OUR_FAULT;
    }
}
