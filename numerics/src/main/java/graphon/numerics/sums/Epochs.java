package graphon.numerics.sums;

import graphon.numerics.fold.Epoch;
import java.util.ArrayList;
import java.util.List;

/**
 * The normal equations of a run of any length, in at most {@value #MOST} epochs. Neighbours merge so that recent epochs
 * stay short and old ones stay of a size, which keeps them fit to be resampled.
 */
final class Epochs {
    static final int MOST = 24;

    private final List<Epoch> epochs = new ArrayList<>();

    void add(Epoch epoch) {
        epochs.add(epoch);
        if (epochs.size() <= MOST) {
            return;
        }
        double total = epochs.stream().mapToDouble(Epochs::size).sum();
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        double newer = 0;
        for (int first = epochs.size() - 2; first >= 0; first--) {
            newer += size(epochs.get(first + 1));
            double cost = (size(epochs.get(first)) + size(epochs.get(first + 1))) / Math.min(newer, total / 16);
            if (cost <= least) {
                least = cost;
                best = first;
            }
        }
        epochs.set(best, epochs.get(best).merge(epochs.remove(best + 1)));
    }

    List<Epoch> list() {
        return List.copyOf(epochs);
    }

    private static double size(Epoch epoch) {
        return epoch.totals().count() + 1;
    }
}
