package graphon.numerics.intake;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tells a run that has started again from a retry of its first readings: both go back in time, but only the retry says
 * the same. The new run is then followed as it catches up, so that it is never spliced onto the end of the old.
 */
final class Restarts {
    private static final int WATCHED = 64;
    private static final int REMEMBERED = 8;

    private final Long2ObjectOpenHashMap<Beginning> beginnings = new Long2ObjectOpenHashMap<>();
    private long lowest = Long.MAX_VALUE;
    private long highest = Long.MIN_VALUE;
    private double until = Double.NEGATIVE_INFINITY;

    /** How far the new run has come, or not a number if there is none. */
    private double front = Double.NaN;

    private static final class Beginning {
        final DoubleArrayList times = new DoubleArrayList(REMEMBERED);
        final DoubleArrayList states = new DoubleArrayList(REMEMBERED);
        boolean contradicted;

        double last() {
            return times.isEmpty() ? Double.NEGATIVE_INFINITY : times.topDouble();
        }
    }

    record Saved(Map<Long, Remembered> beginnings, double until, double front) {}

    record Remembered(double[] times, double[] states, boolean contradicted) {}

    Saved save() {
        Map<Long, Remembered> all = new TreeMap<>();
        beginnings.forEach((id, own) ->
                all.put(id, new Remembered(own.times.toDoubleArray(), own.states.toDoubleArray(), own.contradicted)));
        return new Saved(all, until, front);
    }

    void restore(Saved saved) {
        saved.beginnings.forEach((id, remembered) -> {
            Beginning beginning = new Beginning();
            beginning.times.addElements(0, remembered.times);
            beginning.states.addElements(0, remembered.states);
            beginning.contradicted = remembered.contradicted;
            watch(id, beginning);
        });
        until = saved.until;
        front = saved.front;
    }

    /** Whether a batch belongs to a run that has started again. */
    boolean owns(Readings batch, double watermark) {
        boolean contradicts = false;
        for (int row = nextEarly(batch, 0, watermark); row < batch.size(); row = nextEarly(batch, row + 1, watermark)) {
            if (mayWatch(batch.id()[row]) && batch.isFinite(row)) {
                contradicts |= contradicts(batch, row, watermark);
            }
        }
        boolean begins = contradicts && mostAreContradicted();
        if (!begins && Double.isNaN(front)) {
            return false;
        }
        DoubleSummaryStatistics times = Arrays.stream(batch.time(), 0, batch.size())
                .filter(Double::isFinite)
                .summaryStatistics();
        if (begins) {
            beginnings.values().forEach(beginning -> beginning.contradicted = false);
        } else if (times.getMin() > front + stride()) {
            return false;
        }
        front = Double.isNaN(front) ? times.getMax() : Math.max(front, times.getMax());
        return true;
    }

    /** The first row from one on that could be among the beginnings, or the batch's size. */
    private int nextEarly(Readings batch, int from, double watermark) {
        double latest = watermark <= until ? Double.POSITIVE_INFINITY : until;
        double[] time = batch.time();
        for (int row = from; row < batch.size(); row++) {
            if (time[row] <= latest) {
                return row;
            }
        }
        return batch.size();
    }

    private boolean mayWatch(long id) {
        return (id >= lowest && id <= highest) || beginnings.size() < WATCHED;
    }

    private void watch(long id, Beginning beginning) {
        beginnings.put(id, beginning);
        lowest = Math.min(lowest, id);
        highest = Math.max(highest, id);
    }

    private boolean contradicts(Readings batch, int row, double watermark) {
        Beginning beginning = beginnings.get(batch.id()[row]);
        if (beginning == null && beginnings.size() == WATCHED) {
            return false;
        }
        if (beginning == null) {
            beginning = new Beginning();
            watch(batch.id()[row], beginning);
        }
        double time = batch.time()[row];
        double state = batch.state()[row * batch.dimension()];
        if (time > beginning.last()) {
            if (beginning.times.size() < REMEMBERED && time >= watermark) {
                beginning.times.add(time);
                beginning.states.add(state);
                until = Math.max(until, time);
            }
            return false;
        }
        int known = beginning.times.indexOf(time);
        boolean differs = known >= 0 ? beginning.states.getDouble(known) != state : time < watermark;
        beginning.contradicted |= differs;
        return differs;
    }

    private boolean mostAreContradicted() {
        long contradicted = beginnings.values().stream()
                .filter(beginning -> beginning.contradicted)
                .count();
        return contradicted > Math.max(1, beginnings.size() / 2);
    }

    /** A few sampling steps: the usual span of what is remembered. */
    private double stride() {
        double[] spans = beginnings.values().stream()
                .filter(beginning -> !beginning.times.isEmpty())
                .mapToDouble(beginning -> beginning.last() - beginning.times.getDouble(0))
                .sorted()
                .toArray();
        return spans[spans.length / 2];
    }
}
