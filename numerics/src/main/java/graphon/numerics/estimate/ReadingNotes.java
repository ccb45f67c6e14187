package graphon.numerics.estimate;

import graphon.numerics.Numbers;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The plain sentences that tell a user which readings were left out, and why. */
public final class ReadingNotes {
    private ReadingNotes() {}

    /** Damaged records are left to their reader, which knows where they were. */
    public static List<String> of(Counts counts) {
        return Stream.of(Fate.values())
                .filter(fate -> counts.of(fate) > 0)
                .flatMap(fate -> reason(fate, counts.example(fate).orElse(new Counts.Example(0, 0, 0, 0)))
                        .map(why -> were(counts.of(fate)) + why)
                        .stream())
                .toList();
    }

    public static List<String> onDamage(long readings, List<String> faults) {
        return faults.stream()
                .limit(1)
                .map(first ->
                        were(readings) + "rejected as damaged" + (readings > 1 ? ", the first here. " : ". ") + first)
                .toList();
    }

    public static String were(long readings) {
        return Numbers.count(readings) + (readings == 1 ? " reading was " : " readings were ");
    }

    private static Optional<String> reason(Fate fate, Counts.Example first) {
        String label = Numbers.significant(first.label(), 9);
        return Optional.ofNullable(
                switch (fate) {
                    case ACCEPTED, JUMPED, DUPLICATE, DAMAGED -> null;
                    case SET_ASIDE -> "set aside as wild: far beyond the particle's usual step.";
                    case LATE -> "left out for coming later than --lateness allows.";
                    case OVERLAPPING -> "from before the end of the saved sums, and not counted again.";
                    case CONFLICTING ->
                        "rejected: the particle already had another state at that time, which was kept. The first was at label "
                                + label + ".";
                    case LABEL_OUTSIDE ->
                        "rejected for a label outside the system's range, such as " + label + "; see --label-range.";
                    case LABEL_MOVED ->
                        "rejected: the particle had another label before, as in "
                                + Numbers.significant(first.instead(), 9) + " and then " + label + ".";
                    case NOT_FINITE -> "rejected for a time, label or state that is not a finite number.";
                    case AHEAD ->
                        "rejected for a time far ahead of the other particles'. Check the clock at label " + label
                                + ".";
                    case RESTARTED ->
                        "rejected: the run has started again from its beginning, with other states. Send a repeat as a run of its own, with ?run=NAME.";
                    case TOO_MANY ->
                        "rejected: the system has as many particles as it may have; see serve.most-particles.";
                    case OTHER_DIMENSION ->
                        "rejected: the state has another number of dimensions than the system's first readings.";
                });
    }
}
