package graphon.cli;

import graphon.numerics.Numbers;
import java.util.function.DoubleSupplier;

/** A line on the terminal that says how far a long job has come, redrawn a few times a second. */
final class Progress {
    private static final long NANOS_BETWEEN = 150_000_000;
    private static final int BAR = 24;

    private final Console console;
    private long drawn = System.nanoTime();

    Progress(Console console) {
        this.console = console;
    }

    void announce(String doing) {
        console.status(doing);
    }

    /** The share done is not a number where the end is not known. */
    synchronized void show(String doing, long readings, DoubleSupplier done) {
        if (System.nanoTime() - drawn > NANOS_BETWEEN) {
            drawn = System.nanoTime();
            double share = done.getAsDouble();
            int filled = (int) (BAR * Math.min(1, share));
            String bar = Double.isFinite(share) ? " [" + "=".repeat(filled) + " ".repeat(BAR - filled) + "]" : "";
            console.status(doing + bar + " " + Numbers.count(readings) + " readings");
        }
    }
}
