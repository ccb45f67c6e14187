package graphon.numerics.changes;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Sums over a run of any length, in a bounded number of spans. Neighbours merge so that recent spans stay short and old
 * ones stay of a size, which keeps them fit to be resampled.
 */
public final class Ladder<T> {
    private final int most;
    private final ToDoubleFunction<T> size;
    private final BinaryOperator<T> merge;
    private final List<Rung<T>> rungs = new ArrayList<>();

    /** The sums of the blocks numbered from {@code first} up to {@code end}. */
    public record Rung<T>(T sums, long first, long end) {
        public boolean isWithin(long from, long to) {
            return first >= from && end <= to;
        }
    }

    public Ladder(int most, ToDoubleFunction<T> size, BinaryOperator<T> merge) {
        this.most = most;
        this.size = size;
        this.merge = merge;
    }

    /** Adds the sums of the blocks up to {@code end}. No span merges across one of the barriers, which must be few. */
    public void add(T sums, long end, Set<Long> barriers) {
        rungs.add(new Rung<>(sums, rungs.isEmpty() ? 0 : rungs.getLast().end, end));
        if (rungs.size() <= most) {
            return;
        }
        double total = IntStream.range(0, rungs.size()).mapToDouble(this::size).sum();
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        double newer = 0;
        for (int first = rungs.size() - 2; first >= 0; first--) {
            newer += size(first + 1);
            double cost = (size(first) + size(first + 1)) / Math.min(newer, total * 1.5 / most);
            if (cost <= least && !barriers.contains(rungs.get(first).end)) {
                least = cost;
                best = first;
            }
        }
        Rung<T> early = rungs.get(best);
        Rung<T> late = rungs.remove(best + 1);
        rungs.set(best, new Rung<>(merge.apply(early.sums, late.sums), early.first, late.end));
    }

    /** Of a ladder that is still empty. */
    public void restore(List<Rung<T>> saved) {
        rungs.addAll(saved);
    }

    public void replaceAll(UnaryOperator<T> change) {
        rungs.replaceAll(rung -> new Rung<>(change.apply(rung.sums), rung.first, rung.end));
    }

    public List<Rung<T>> rungs() {
        return List.copyOf(rungs);
    }

    private double size(int rung) {
        return size.applyAsDouble(rungs.get(rung).sums) + 1;
    }
}
