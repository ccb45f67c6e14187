package graphon.numerics.intake;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A cohort in format version 1, where each track's last reading lay among the open observations, with final ones that waited
 * behind it.
 *
 * @param emitted the number of the first open observation
 * @param tracks for each member: the scalars below, its last state, and its suspect one
 */
record CohortVersion1(long run, long emitted, double[] tracks, WaitingRoom.Saved room, Observations open) {
    private static final int PLACE = 0;
    private static final int ENTRY = 1;
    private static final int TIME = 2;
    private static final int VARIANCE = 3;
    private static final int STEPS = 4;
    private static final int STILL = 5;
    private static final int SUSPECT_TIME = 6;
    private static final int LAST = 7;

    Cohort.Saved migrated() {
        int dimension = open.dimension;
        DoubleArrayList newTracks = new DoubleArrayList();
        DoubleArrayList suspects = new DoubleArrayList();
        BitSet last = new BitSet();
        for (int at = 0; at < tracks.length; at += LAST + 2 * dimension) {
            int entry = tracks[at + ENTRY] >= emitted ? (int) (tracks[at + ENTRY] - emitted) : -1;
            for (int scalar : new int[] {TIME, VARIANCE, STEPS, STILL, PLACE}) {
                newTracks.add(tracks[at + scalar]);
            }
            newTracks.add(entry < 0 ? Double.NaN : open.priorDuration[entry]);
            newTracks.addElements(newTracks.size(), tracks, at + LAST, dimension);
            for (int axis = 0; axis < dimension; axis++) {
                newTracks.add(entry < 0 ? 0 : open.priorMove[entry * dimension + axis]);
            }
            suspects.add(tracks[at + TIME]);
            suspects.add(tracks[at + SUSPECT_TIME]);
            suspects.addElements(suspects.size(), tracks, at + LAST + dimension, dimension);
            if (entry >= 0) {
                last.set(entry);
            }
        }
        List<Rank> unsent = IntStream.range(0, open.size())
                .filter(entry -> !last.get(entry))
                .mapToObj(entry -> open.rank(entry, entry + 1))
                .toList();
        return new Cohort.Saved(
                new Tracks.Saved(newTracks.toDoubleArray(), suspects.toDoubleArray()),
                room,
                Observations.of(unsent, dimension),
                run);
    }
}
