package graphon.cli;

import java.io.InputStream;
import java.io.OutputStream;

/** The usual work of {@code estimate}, from which the launcher has Java record its ahead-of-time cache. */
final class Rehearsal {
    private static final Console SILENT =
            Console.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false, false);

    private Rehearsal() {}

    /** Its argument is a file to write tables to, which the caller deletes. */
    static void main(String[] arguments) {
        Main.silenceLog();
        String table = arguments[0];
        run("simulate", "sensors", "--particles", "12", "--steps", "6000", "--out", table);
        run("estimate", table, "--truth", "sensors");
        run("simulate", "line", "--particles", "4000", "--steps", "120", "--out", table);
        run("estimate", table, "--json");

        System.exit(0);
    }

    private static void run(String... arguments) {
        if (Main.run(SILENT, arguments) != 0) {
            throw new IllegalStateException("The rehearsal failed at: " + String.join(" ", arguments));
        }
    }
}
