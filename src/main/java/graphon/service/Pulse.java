package graphon.service;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** How a system's readings arrive, by the wall clock: how fast, how lately, and how much of the time they take. */
final class Pulse {
    private static final double SECOND = 1e9;
    private static final double LEAST_SILENCE = 30;
    private static final double PAUSES_TO_STALE = 4;

    /** A pause is forgotten after this many times its length. */
    private static final double PAUSE_MEMORY = 20;

    /** In seconds, the time over which the rate and the load are averaged. */
    private static final double AVERAGING = 1.5;

    private static final double HEAVY_LOAD = 0.4;

    private final LongSupplier nanos;
    private final Optional<Duration> staleAfter;
    private final List<Pause> pauses = new ArrayList<>();
    private double last = Double.NaN;
    private double averaged;
    private double rate;
    private double load;
    private int senders;

    private record Pause(double end, double length) {}

    Pulse(LongSupplier nanos, Optional<Duration> staleAfter) {
        this.nanos = nanos;
        this.staleAfter = staleAfter;
        averaged = now();
    }

    synchronized void accepted(long readings) {
        if (readings > 0) {
            double now = advance();
            rate += readings / AVERAGING;
            pauses.removeIf(pause -> now - pause.end > PAUSE_MEMORY * pause.length);
            if (now - last > LEAST_SILENCE / PAUSES_TO_STALE) {
                pauses.add(new Pause(now, now - last));
            }
            last = now;
        }
    }

    /** Notes that one more sender is at work, or with -1 one fewer. */
    synchronized void sending(int more) {
        advance();
        senders += more;
    }

    /** Readings a second. */
    synchronized double rate() {
        advance();
        return rate;
    }

    synchronized boolean isUnderLoad() {
        advance();
        return load > HEAVY_LOAD;
    }

    /** Seconds since a reading was accepted; not a number if none has been. */
    synchronized double silence() {
        return now() - last;
    }

    /** The longest pause may have been an outage, so the second longest is the usual one. */
    synchronized boolean isStale() {
        double usual = pauses.stream()
                .map(Pause::length)
                .sorted(Comparator.reverseOrder())
                .skip(1)
                .findFirst()
                .orElse(0.0);
        return silence()
                > staleAfter
                        .map(limit -> limit.toNanos() / SECOND)
                        .orElse(Math.max(LEAST_SILENCE, PAUSES_TO_STALE * usual));
    }

    private double advance() {
        double now = now();
        double kept = Math.exp((averaged - now) / AVERAGING);
        rate *= kept;
        load = kept * load + (senders > 0 ? 1 - kept : 0);
        averaged = now;
        return now;
    }

    private double now() {
        return nanos.getAsLong() / SECOND;
    }
}
