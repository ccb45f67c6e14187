package graphon.cli;

import graphon.protocol.text.CalendarTime;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** The usual work of {@code estimate}, from which the launcher has Java record its ahead-of-time cache. */
final class Rehearsal {
    private static final Console SILENT =
            Console.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false, false);

    private Rehearsal() {}

    /** Its argument is a file to write tables to, which the caller deletes. */
    static void main(String[] arguments) throws IOException {
        Main.silenceLog();
        String table = arguments[0];
        run("simulate", "sensors", "--particles", "12", "--steps", "6000", "--out", table);
        run("estimate", table, "--truth", "sensors");
        run("simulate", "line", "--particles", "4000", "--steps", "120", "--out", table);
        run("estimate", table, "--json");

        Files.write(Path.of(table), loggerTable());
        run("estimate", table, "--graphon", "general");
        System.exit(0);
    }

    /** As a logger writes it: calendar times, and a column for each of some sensors in a chain. */
    private static List<String> loggerTable() {
        Random noise = new Random(1);
        double[] states = new double[6];
        List<String> lines = new ArrayList<>(List.of("time\tat_0\tat_1\tat_2\tat_3\tat_4\tat_5"));
        for (int row = 0; row < 2000; row++) {
            Arrays.setAll(states, at -> 0.7 * states[at] + 0.2 * states[Math.abs(at - 1)] + noise.nextGaussian());
            lines.add(CalendarTime.iso(1.6e9 + 600 * row)
                    + Arrays.stream(states)
                            .mapToObj(state -> "\t" + (float) state)
                            .collect(Collectors.joining()));
        }
        return lines;
    }

    private static void run(String... arguments) {
        if (Main.run(SILENT, arguments) != 0) {
            throw new IllegalStateException("The rehearsal failed at: " + String.join(" ", arguments));
        }
    }
}
