package graphon.service;

import graphon.numerics.intake.Counts;
import graphon.protocol.output.Tree;
import java.util.Optional;

/**
 * How a live system stands, at no cost of a solve.
 *
 * @param silence seconds since a reading was accepted; not a number if none has been
 * @param rate readings a second
 * @param changes how many changes of coupling have been found
 */
public record SystemState(
        String name,
        FeedState feed,
        Counts readings,
        double silence,
        double rate,
        long changes,
        Optional<String> failure) {
    public Tree json() {
        return new Tree()
                .with("name", name)
                .with("feed", feed.word())
                .with("readings", readings.byName())
                .with("lastReadingAgeSeconds", Math.rint(silence * 10) / 10)
                .with("readingsPerSecond", Math.rint(rate * 10) / 10)
                .with("changes", changes)
                .withAny("failure", failure);
    }
}
