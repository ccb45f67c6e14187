package graphon.protocol.read;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import java.util.ArrayList;
import java.util.List;

/** Counts the readings that could not be read, and says where the first few were. */
public final class Damage {
    private static final int LOCATED = 10;
    private static final double MOST = 0.1;

    /** From this many on, their share is known well enough to give up early. */
    private static final int MANY = 10_000;

    private final Tolerance tolerance;
    private final List<String> first = new ArrayList<>();
    private long lost;
    private long faults;
    private long read;

    /** How much damage an input may have. */
    public enum Tolerance {
        NONE,
        /** More than a tenth means that the file was misunderstood, and then the rest is no better. */
        SOME,
        ANY
    }

    public Damage(Tolerance tolerance) {
        this.tolerance = tolerance;
    }

    public synchronized void add(InputException fault, long readings) {
        if (tolerance == Tolerance.NONE) {
            throw fault;
        }
        lost += readings;
        faults++;
        if (first.size() < LOCATED) {
            first.add(String.valueOf(fault.getMessage()));
        }
        if (lost > MANY && lost > read + MANY) {
            check();
        }
    }

    /** Notes readings that were whole. */
    public synchronized void sound(int readings) {
        read += readings;
    }

    /** Refuses an input that has too much. */
    public synchronized void check() {
        if (tolerance == Tolerance.SOME && lost > MOST * (lost + read)) {
            throw new InputException(first.get(0)
                    + (lost > 1
                            ? " In all, " + Numbers.count(lost) + " of " + Numbers.count(lost + read)
                                    + " readings are damaged."
                            : ""));
        }
    }

    public synchronized long readings() {
        return lost;
    }

    public synchronized long faults() {
        return faults;
    }

    public synchronized List<String> first() {
        return List.copyOf(first);
    }
}
