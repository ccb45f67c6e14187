package graphon.numerics.intake;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many readings met each fate. Immutable. */
@SuppressWarnings("EnumOrdinal") // The ordinals index an array that is never stored.
public final class Counts {
    private static final int FATES = Fate.values().length;
    public static final Counts NONE = new Tally().drain();

    private final long[] byFate;

    private Counts(long[] byFate) {
        this.byFate = byFate;
    }

    public long of(Fate fate) {
        return byFate[fate.ordinal()];
    }

    public long rejected() {
        return of(Fate.NOT_FINITE) + of(Fate.LABEL_OUTSIDE) + of(Fate.LABEL_MOVED) + of(Fate.CONFLICTING);
    }

    public Counts plus(Counts other) {
        long[] sum = new long[FATES];
        Arrays.setAll(sum, fate -> byFate[fate] + other.byFate[fate]);
        return new Counts(sum);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Counts counts && Arrays.equals(byFate, counts.byFate);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(byFate);
    }

    @Override
    public String toString() {
        return Stream.of(Fate.values()).map(fate -> fate + "=" + of(fate)).collect(Collectors.joining(" "));
    }

    /** Counts in the making. */
    static final class Tally {
        private long[] byFate = new long[FATES];

        void add(Fate fate, long readings) {
            byFate[fate.ordinal()] += readings;
        }

        Counts drain() {
            Counts counts = new Counts(byFate);
            byFate = new long[FATES];
            return counts;
        }
    }
}
