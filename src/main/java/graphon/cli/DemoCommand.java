package graphon.cli;

import akka.NotUsed;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import com.typesafe.config.ConfigFactory;
import graphon.actors.Monitor;
import graphon.numerics.Numbers;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Fate;
import graphon.numerics.intake.Model;
import graphon.numerics.simulation.ParticleSystem;
import graphon.numerics.simulation.Truth;
import graphon.protocol.output.Answer;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.SystemFile;
import graphon.streams.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code graphon demo}. */
@Command(
        name = "demo",
        description = "Simulates an array of sensors, and shows the estimate closing in on the truth.",
        footer = {"", "Example:", "  graphon demo --seed 7 --out demo"})
final class DemoCommand implements Callable<Integer> {
    private static final String FOLDER = "graphon-demo";
    private static final int LOOKS = 9;
    private static final int BATCH = 1024;

    /** Long enough to take in a picture before the next replaces it. */
    private static final Duration BETWEEN_PICTURES = Duration.ofMillis(900);

    private final Console console;

    private int linesDrawn;

    @Option(names = "--seed", paramLabel = "S", description = "Another run of the same system.")
    private long seed = 1;

    @Option(names = "--out", paramLabel = "DIR", description = "Where its report goes. Default: graphon-demo.")
    private @Nullable Path folder;

    DemoCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        SystemFile file = SystemFile.load("sensors", ConfigFactory.empty());
        ParticleSystem system = file.system();
        Settings settings = Settings.of(ConfigFactory.parseString("truth = sensors"));
        Truth truth = settings.truth().orElseThrow();
        OutFolder files = OutFolder.prepare(
                folder != null
                        ? folder
                        : Files.isWritable(Path.of(".")) ? Path.of(FOLDER) : Files.createTempDirectory(FOLDER),
                List.of());
        PrintWriter out = console.out();
        out.println("Simulating " + file.about() + ".");
        out.println("The estimator sees only their readings, as they arrive.\n");
        out.println(String.format(Locale.ROOT, "%12s  %-14s%12s%12s", "readings", "verdict", "error of g", "95% band"));
        out.flush();
        try (Engine engine = new Engine()) {
            Monitor monitor = engine.monitor(Model.on(system.topology()), settings.tuning(), Optional.empty());
            Source<Estimate, NotUsed> estimates = Sources.simulation(system, seed, BATCH)
                    .via(monitor.ingest())
                    .map(receipt -> receipt.total().of(Fate.ACCEPTED))
                    .filter(readings -> isLook(readings, system.readings()))
                    .mapAsync(1, readings -> monitor.estimate(Question.COUPLING))
                    .concatLazy(Source.lazyCompletionStage(
                            () -> monitor.flush().thenCompose(receipt -> monitor.estimate(settings.question()))));
            Estimate last = engine.await((console.outIsTerminal() ? estimates.throttle(1, BETWEEN_PICTURES) : estimates)
                    .map(estimate -> {
                        show(estimate, truth, system.readings());
                        return estimate;
                    })
                    .runWith(Sink.last(), engine.system()));
            out.println("\nThe report: "
                    + files.write(new Answer(
                            last,
                            Version.number(),
                            "A simulation of " + file.about(),
                            Optional.empty(),
                            List.of(),
                            settings)));
        }
        out.println("Next: bin/graphon estimate YOUR_TABLE.csv --out results");
        console.finish();
        return 0;
    }

    /** Each look has twice the readings of the one before. */
    private static boolean isLook(long readings, long total) {
        return IntStream.range(1, LOOKS)
                .anyMatch(halvings -> readings == Math.max(1, (total >> halvings) / BATCH) * BATCH);
    }

    private void show(Estimate estimate, Truth truth, long total) {
        long readings = estimate.readings().of(Fate.ACCEPTED);
        PrintWriter out = console.out();
        if (linesDrawn > 0) {
            out.print("\033[" + linesDrawn + "F\033[J");
        }
        out.println(String.format(
                        Locale.ROOT,
                        "%12s  %-14s%12s%12s",
                        Numbers.count(readings),
                        estimate.status().word(),
                        truth.error(estimate).map(Numbers::percent).orElse(""),
                        estimate.curves().isEmpty()
                                ? ""
                                : "+-"
                                        + Numbers.percent(estimate.findings()
                                                .orElseThrow()
                                                .fit()
                                                .coupling()
                                                .vagueness()))
                .stripTrailing());
        linesDrawn = 0;
        if (estimate.curves().isPresent() && (console.outIsTerminal() || readings == total)) {
            List<String> picture = Plot.lines(estimate.curves().get().graphon(), truth.graphon(estimate));
            out.println();
            picture.forEach(out::println);
            linesDrawn = console.outIsTerminal() ? picture.size() + 1 : 0;
        }
        out.flush();
    }
}
