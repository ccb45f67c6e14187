package graphon.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** The command's streams. Results go to {@code out}; all else goes to {@code err}. */
record Console(
        InputStream in,
        OutputStream bytes,
        PrintWriter out,
        PrintWriter err,
        boolean outIsTerminal,
        boolean errIsTerminal) {
    /** Java cannot tell which of its streams are terminals, so the launcher says. */
    static Console ofProcess() {
        String terminals = System.getProperty("graphon-terminals", "");
        return of(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                System.err,
                terminals.contains("1"),
                terminals.contains("2"));
    }

    static Console of(
            InputStream in, OutputStream out, OutputStream err, boolean outIsTerminal, boolean errIsTerminal) {
        return new Console(
                in,
                out,
                new PrintWriter(out, false, StandardCharsets.UTF_8),
                new PrintWriter(err, true, StandardCharsets.UTF_8),
                outIsTerminal,
                errIsTerminal);
    }

    /** Shows one line of progress in place of the last, on a terminal only. */
    void status(String line) {
        if (errIsTerminal) {
            err.print("\r\033[K" + line);
            err.flush();
        }
    }

    void clearStatus() {
        status("");
    }

    /** A full disk must not pass for a written result. */
    void finish() throws IOException {
        if (out.checkError()) {
            throw new IOException("the result could not be written to standard output.");
        }
    }
}
