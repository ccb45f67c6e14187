package graphon.numerics.frames;

import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Rank;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A framer in format version 1, where readings waited by cohort, and the last frame kept the times of its present states. */
record FramerVersion1(List<Lane> cohorts, Copies.Saved copies, Optional<Frame.Listed> previous) {
    /** {@code cursor} entries of the first chunk are in frames already. */
    record Lane(List<Observations> chunks, int cursor, double pending) {}

    Framer.Saved migrated() {
        List<Rank> waiting = new ArrayList<>();
        for (Lane lane : cohorts) {
            int from = lane.cursor;
            for (Observations chunk : lane.chunks) {
                waiting.addAll(chunk.ranksFrom(from));
                from = 0;
            }
        }
        List<Rank> framed = new ArrayList<>();
        previous.ifPresent(frame -> {
            framed.addAll(frame.present().ranks());
            frame.readings().ranks().stream()
                    .filter(rank -> rank.time() > frame.time())
                    .forEach(framed::add);
        });
        // With no rank at all, the dimension is never read.
        int dimension = Stream.concat(waiting.stream(), framed.stream())
                .mapToInt(rank -> rank.sheet().dimension)
                .findAny()
                .orElse(1);
        return new Framer.Saved(
                cohorts.stream().mapToDouble(Lane::pending).toArray(),
                Backlog.Saved.of(waiting, framed, dimension),
                copies,
                previous.map(Frame.class::cast));
    }
}
