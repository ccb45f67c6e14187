package graphon.protocol.saved;

import graphon.numerics.intake.Readings;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One thing that a system has acknowledged since its checkpoint: a batch, or a flush.
 *
 * @param run of the batch; or the run that is flushed, unless all are
 */
public record Entry(Optional<Long> run, Optional<Batch> batch) {
    /** Times, ids and labels, by their bits, mostly rise in even steps. */
    record Batch(int size, int dimension, Column time, Column id, Column label, double[] state) {}

    /** Either the values themselves, or for each even run of them its first value, its step and its length. */
    record Column(boolean inRuns, long[] values) {
        static Column of(long[] values) {
            LongArrayList runs = new LongArrayList();
            for (int start = 0, end = 1; start < values.length && runs.size() < values.length; start = end++) {
                long step = end < values.length ? values[end] - values[start] : 0;
                while (end < values.length && values[end] - values[end - 1] == step) {
                    end++;
                }
                runs.add(values[start]);
                runs.add(step);
                runs.add(end - start);
            }
            return runs.size() < values.length ? new Column(true, runs.toLongArray()) : new Column(false, values);
        }

        static Column of(double[] values, int size) {
            long[] bits = new long[size];
            Arrays.setAll(bits, row -> Double.doubleToRawLongBits(values[row]));
            return of(bits);
        }

        long[] longs(int size) {
            long[] all = inRuns ? new long[size] : values;
            for (int run = 0, row = 0; inRuns && run < values.length; run += 3) {
                for (int k = 0; k < values[run + 2]; k++) {
                    all[row++] = values[run] + k * values[run + 1];
                }
            }
            return all;
        }

        double[] doubles(int size) {
            long[] bits = longs(size);
            double[] all = new double[size];
            for (int row = 0; row < size; row++) {
                all[row] = Double.longBitsToDouble(bits[row]);
            }
            return all;
        }
    }

    public static Entry of(Readings batch) {
        int size = batch.size();
        return new Entry(
                Optional.of(batch.run()),
                Optional.of(new Batch(
                        size,
                        batch.dimension(),
                        Column.of(batch.time(), size),
                        Column.of(Arrays.copyOf(batch.id(), size)),
                        Column.of(batch.label(), size),
                        Arrays.copyOf(batch.state(), size * batch.dimension()))));
    }

    public static Entry flush(OptionalLong run) {
        return new Entry(run.stream().boxed().findFirst(), Optional.empty());
    }

    public Optional<Readings> readings() {
        return batch.map(own -> new Readings(
                own.size,
                own.dimension,
                own.time.doubles(own.size),
                own.id.longs(own.size),
                own.label.doubles(own.size),
                own.state,
                run.orElseThrow()));
    }

    public OptionalLong flushed() {
        return run.stream().mapToLong(Long::longValue).findFirst();
    }
}
