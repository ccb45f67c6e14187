package graphon.testkit;

import graphon.numerics.Curve;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Status;
import graphon.numerics.intake.Fate;
import graphon.numerics.simulation.Truth;
import java.util.stream.IntStream;

/**
 * Assertions on an estimate, for any test framework. One that fails throws an {@link AssertionError} with the verdict,
 * the counts and the notes, which mostly say why.
 */
public final class EstimateAssert {
    private final Estimate estimate;

    private EstimateAssert(Estimate estimate) {
        this.estimate = estimate;
    }

    /** Begins a chain of assertions. */
    public static EstimateAssert assertThatEstimate(Estimate estimate) {
        return new EstimateAssert(estimate);
    }

    /** Checks the verdict. */
    public EstimateAssert hasStatus(Status status) {
        return check(estimate.status() == status, "Expected the verdict " + status.word() + ".");
    }

    /** Checks how many readings met a fate. */
    public EstimateAssert hasReadings(Fate fate, long count) {
        long found = estimate.readings().of(fate);
        return check(found == count, "Expected " + count + " readings to be " + fate + ", but " + found + " were.");
    }

    /** Checks that a note holds some words. */
    public EstimateAssert hasNote(String words) {
        return check(
                estimate.notes().stream().anyMatch(note -> note.contains(words)),
                "Expected a note on '" + words + "'.");
    }

    /** Checks how many changes of coupling were found. */
    public EstimateAssert hasChanges(int count) {
        return check(
                estimate.changes().size() == count,
                "Expected " + count + " changes, but found " + estimate.changes() + ".");
    }

    /** Checks that there is a graphon, and that its relative L² error over pairs of particles is at most so large. */
    public EstimateAssert isCloseTo(Truth truth, double mostError) {
        hasStatus(Status.ESTIMATED);
        double error = truth.error(estimate).orElseThrow();
        return check(error <= mostError, "Expected an error of at most " + mostError + ", but it is " + error + ".");
    }

    /** Checks that g's 95% band holds the truth at a share of the lags or more. */
    public EstimateAssert covers(Truth truth, double leastShare) {
        check(estimate.graphon().flatMap(Curve::halfWidth).isPresent(), "Expected a graphon by lag, with a band.");
        Curve found = estimate.graphon().orElseThrow();
        double[] known = truth.graphon(estimate).orElseThrow().value();
        // Where g is scaled the band has no width, and only rounding parts the two.
        double share = IntStream.range(0, known.length)
                        .filter(k -> known[k] >= found.lower(k) - 1e-9 && known[k] <= found.upper(k) + 1e-9)
                        .count()
                / (double) known.length;
        return check(
                share >= leastShare,
                "Expected the band to hold the truth at a share of " + leastShare + ", but it does at " + share + ".");
    }

    private EstimateAssert check(boolean holds, String expected) {
        if (!holds) {
            throw new AssertionError(
                    expected + "\nVerdict: " + estimate.status().word() + "\nReadings: "
                            + estimate.readings().byName() + "\n" + String.join("\n", estimate.notes()));
        }
        return this;
    }
}
