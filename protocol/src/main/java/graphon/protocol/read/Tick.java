package graphon.protocol.read;

import graphon.numerics.Interval;
import java.util.Optional;
import java.util.stream.Stream;

/** The unit of a column of numeric times. */
public enum Tick {
    /** The user's own, and never a calendar time. */
    NONE(1, "unit of time"),
    NS(1e-9, "nanosecond"),
    US(1e-6, "microsecond"),
    MS(1e-3, "millisecond"),
    S(1, "second"),
    MIN(60, "minute"),
    H(3600, "hour"),
    D(86_400, "day");

    /** The years 2001 to 2049. */
    private static final Interval RECENT = new Interval(1e9, 2.5e9);

    /** The years 1973 to 2286. */
    private static final Interval PLAUSIBLE = new Interval(1e8, 1e10);

    private final double seconds;
    private final String noun;

    Tick(double seconds, String noun) {
        this.seconds = seconds;
        this.noun = noun;
    }

    /** The unit in which a time is a recent one, counted from 1970. */
    public static Optional<Tick> ofEpoch(double time) {
        return Stream.of(S, MS, US, NS)
                .filter(tick -> RECENT.contains(tick.toSeconds(time)))
                .findFirst();
    }

    /** Whether a time in this unit can only have been counted from 1970. */
    public boolean isEpoch(double time) {
        return this != NONE && seconds <= 1 && PLAUSIBLE.contains(toSeconds(time));
    }

    public double toSeconds(double time) {
        // Divided, so that whole milliseconds give the same double as their decimal seconds.
        return seconds < 1 ? time / Math.rint(1 / seconds) : time * seconds;
    }

    public String noun() {
        return noun;
    }
}
