package graphon.numerics.changes;

import java.util.List;

/**
 * The coupling's course over a run.
 *
 * @param changes the latest, in order
 * @param found how many there have been in all
 * @param dispersion how many times the model's variance the spans of one regime scatter
 */
public record Timeline(List<Change> changes, long found, List<Ladder.Rung<Evidence>> spans, double dispersion) {
    public static final Timeline NONE = new Timeline(List.of(), 0, List.of(), 1);

    /** The part that lies in some blocks. */
    public Timeline within(long first, long end) {
        return new Timeline(
                changes.stream()
                        .filter(change -> change.block() > first && change.block() < end)
                        .toList(),
                found,
                spans.stream()
                        .filter(span -> span.end() > first && span.first() < end)
                        .toList(),
                dispersion);
    }
}
