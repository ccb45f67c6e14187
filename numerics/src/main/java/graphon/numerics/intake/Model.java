package graphon.numerics.intake;

import static graphon.numerics.InputException.require;

import graphon.numerics.Interval;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * What the user states about a system. Whatever is empty is learned from the first readings.
 *
 * @param statePeriod the state wraps at this value, as a phase does
 * @param form of the graphon, which decides the sums that are kept
 * @param lateness how far behind the newest reading another may be
 * @param maxGap the longest time between two readings that still makes a step
 * @param feed present if the readings come live, and so can be neither sorted nor checked beforehand
 */
public record Model(
        Topology topology,
        OptionalDouble ringLength,
        Optional<LabelSpan> labels,
        OptionalDouble statePeriod,
        Form form,
        OptionalDouble lateness,
        OptionalDouble maxGap,
        Optional<Feed> feed) {

    /** A live system guards against wrong clocks and restarts, and has at most so many particles in its open runs. */
    public record Feed(int mostParticles) {}

    public Model {
        require(ringLength.orElse(1) > 0, "--ring-length must be above zero.");
        require(ringLength.isEmpty() || topology == Topology.RING, "--ring-length needs --topology ring.");
        require(statePeriod.orElse(1) > 0, "--state-period must be above zero.");
        require(lateness.orElse(0) >= 0, "--lateness cannot be negative.");
        require(maxGap.orElse(1) > 0, "--max-gap must be above zero.");
    }

    /** A system of which only the topology is known. */
    public static Model on(Topology topology) {
        OptionalDouble learned = OptionalDouble.empty();
        return new Model(topology, learned, Optional.empty(), learned, Form.AUTO, learned, learned, Optional.empty());
    }

    /** On a ring, the way once round it, in labels. */
    public Model withRingLength(double length) {
        return new Model(topology, OptionalDouble.of(length), labels, statePeriod, form, lateness, maxGap, feed);
    }

    /** The state wraps at this value, as a phase does. */
    public Model withStatePeriod(double period) {
        return new Model(topology, ringLength, labels, OptionalDouble.of(period), form, lateness, maxGap, feed);
    }

    /** The form of graphon to estimate. */
    public Model withForm(Form other) {
        return new Model(topology, ringLength, labels, statePeriod, other, lateness, maxGap, feed);
    }

    /** The longest time between two readings that still makes a step. */
    public Model withMaxGap(double longest) {
        return new Model(topology, ringLength, labels, statePeriod, form, lateness, OptionalDouble.of(longest), feed);
    }

    /** The lowest and highest label, where the first readings do not show them. */
    public Model withLabels(double low, double high) {
        require(low < high, "The lowest label must be below the highest.");
        return withLabels(new LabelSpan(new Interval(low, high), OptionalInt.empty()));
    }

    public Model withLabels(LabelSpan span) {
        return new Model(topology, ringLength, Optional.of(span), statePeriod, form, lateness, maxGap, feed);
    }

    /** How far behind the others a reading may be. */
    public Model withLateness(double allowed) {
        return new Model(topology, ringLength, labels, statePeriod, form, OptionalDouble.of(allowed), maxGap, feed);
    }

    /** For readings that cannot be checked beforehand: a wrong clock or a run that starts again is refused and counted. */
    public Model live() {
        return feed.isPresent() ? this : asFeed(Layout.MOST_PARTICLES);
    }

    public Model asFeed(int mostParticles) {
        return new Model(
                topology,
                ringLength,
                labels,
                statePeriod,
                form,
                lateness,
                maxGap,
                Optional.of(new Feed(mostParticles)));
    }
}
