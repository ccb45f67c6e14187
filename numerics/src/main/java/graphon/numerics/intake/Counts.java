package graphon.numerics.intake;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many readings met each fate, with the first that was refused for each reason. Immutable. */
@SuppressWarnings("EnumOrdinal") // The ordinals index an array that is saved by name.
public final class Counts {
    private static final int FATES = Fate.values().length;

    /** By the number accepted, where nothing else befell. A cohort of a few particles mostly answers with one of these. */
    private static final Counts[] FEW_ACCEPTED = IntStream.range(0, 16)
            .mapToObj(accepted -> new Counts(withAccepted(new long[FATES], accepted), Map.of()))
            .toArray(Counts[]::new);

    public static final Counts NONE = FEW_ACCEPTED[0];

    private final long[] byFate;
    private final Map<Fate, Example> examples;

    /**
     * One refused reading, by the first coordinate of its state.
     *
     * @param instead what was held against it: the state or label that its particle already had, or the system's time
     */
    public record Example(double time, double label, double state, double instead) {}

    private Counts(long[] byFate, Map<Fate, Example> examples) {
        this.byFate = byFate;
        this.examples = examples;
    }

    record Saved(Map<Fate, Long> byFate, Map<Fate, Example> examples) {}

    Counts(Saved saved) {
        this(
                Stream.of(Fate.values())
                        .mapToLong(fate -> saved.byFate.getOrDefault(fate, 0L))
                        .toArray(),
                saved.examples);
    }

    Saved save() {
        return new Saved(Stream.of(Fate.values()).collect(Collectors.toMap(fate -> fate, this::of)), examples);
    }

    private static boolean isFew(long accepted) {
        return accepted >= 0 && accepted < FEW_ACCEPTED.length;
    }

    private static long[] withAccepted(long[] byFate, long accepted) {
        byFate[Fate.ACCEPTED.ordinal()] += accepted;
        return byFate;
    }

    public static Counts only(Fate fate, long readings) {
        Tally tally = new Tally();
        tally.add(fate, readings);
        return tally.counts();
    }

    public long of(Fate fate) {
        return byFate[fate.ordinal()];
    }

    public Optional<Example> example(Fate fate) {
        return Optional.ofNullable(examples.get(fate));
    }

    public long rejected() {
        return Stream.of(Fate.values())
                .filter(Fate::isRejected)
                .mapToLong(this::of)
                .sum();
    }

    /** The counts that users see, by the names that they see. */
    public Map<String, Long> byName() {
        Map<String, Long> named = new LinkedHashMap<>();
        named.put("accepted", of(Fate.ACCEPTED));
        named.put("duplicate", of(Fate.DUPLICATE));
        named.put("late", of(Fate.LATE) + of(Fate.OVERLAPPING));
        named.put("rejected", rejected());
        named.put("setAside", of(Fate.SET_ASIDE));
        return named;
    }

    public Counts plus(Counts later) {
        Tally sum = new Tally();
        sum.add(this);
        sum.add(later);
        return sum.counts();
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
    public static final class Tally {
        private Map<Fate, Example> examples = Map.of();
        private long accepted;

        /** Null until a reading meets another fate. */
        private long @Nullable [] others;

        @SuppressWarnings("ReferenceEquality") // The usual counts share their arrays.
        public void add(Counts later) {
            long taken = later.of(Fate.ACCEPTED);
            if (isFew(taken) && later.byFate == FEW_ACCEPTED[(int) taken].byFate) {
                accepted += taken;
                return;
            }
            long[] all = others();
            for (int fate = 0; fate < FATES; fate++) {
                all[fate] += later.byFate[fate];
            }
            later.examples.forEach(this::keepFirst);
        }

        void add(Fate fate, long readings) {
            if (fate == Fate.ACCEPTED) {
                accepted += readings;
            } else if (readings != 0) {
                others()[fate.ordinal()] += readings;
            }
        }

        private long[] others() {
            others = others == null ? new long[FATES] : others;
            return others;
        }

        void refuse(Fate fate, double time, double label, double state, double instead) {
            add(fate, 1);
            if (!examples.containsKey(fate)) {
                keepFirst(fate, new Example(time, label, state, instead));
            }
        }

        private void keepFirst(Fate fate, Example example) {
            examples = examples.isEmpty() ? new EnumMap<>(Fate.class) : examples;
            examples.putIfAbsent(fate, example);
        }

        void refuse(Fate fate, Readings batch, int row, double instead) {
            refuse(fate, batch.time()[row], batch.label()[row], batch.state()[row * batch.dimension()], instead);
        }

        public Counts counts() {
            return others == null && isFew(accepted)
                    ? FEW_ACCEPTED[(int) accepted]
                    : new Counts(
                            withAccepted(others == null ? new long[FATES] : others.clone(), accepted),
                            examples.isEmpty() ? Map.of() : new EnumMap<>(examples));
        }

        /** The counts, after which it starts again from none. */
        Counts drain() {
            Counts counts = counts();
            accepted = 0;
            others = null;
            examples = Map.of();
            return counts;
        }
    }
}
