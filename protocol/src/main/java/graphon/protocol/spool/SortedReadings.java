package graphon.protocol.spool;

import graphon.numerics.intake.Readings;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Any number of readings, in order of time: runs are sorted in memory, kept in a temporary file and merged. Readings of
 * one time keep their order. Memory is one run, then 32 KB for each run.
 */
public final class SortedReadings implements Iterator<Readings>, Closeable {
    private static final int READINGS_PER_READ = 1024;

    private final FileChannel file = Scratch.file();
    private final PriorityQueue<Run> runs =
            new PriorityQueue<>(Comparator.comparingDouble(Run::time).thenComparingLong(run -> run.end));
    private final int batchSize;
    private int dimension = 1;

    public SortedReadings(Iterator<Readings> batches, int batchSize, int runLength) throws IOException {
        this.batchSize = batchSize;
        List<Readings> held = new ArrayList<>();
        long count = 0;
        while (batches.hasNext()) {
            Readings batch = batches.next();
            dimension = batch.dimension();
            held.add(batch);
            count += batch.time().length;
            if (count >= runLength || !batches.hasNext()) {
                spill(held);
                held.clear();
                count = 0;
            }
        }
    }

    private int width() {
        return Double.BYTES * (3 + dimension);
    }

    private void spill(List<Readings> batches) throws IOException {
        int count = batches.stream().mapToInt(Readings::size).sum();
        ByteBuffer records = ByteBuffer.allocate(count * width());
        DoubleArrayList times = new DoubleArrayList(count);
        for (Readings batch : batches) {
            times.addElements(times.size(), batch.time(), 0, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                records.putDouble(batch.time()[row]).putLong(batch.id()[row]).putDouble(batch.label()[row]);
                for (int axis = 0; axis < dimension; axis++) {
                    records.putDouble(batch.state()[row * dimension + axis]);
                }
            }
        }
        int[] order = IntStream.range(0, count).toArray();
        DoubleArrays.radixSortIndirect(order, times.elements(), true);
        ByteBuffer sorted = ByteBuffer.allocate(records.capacity());
        for (int row : order) {
            sorted.put(records.array(), row * width(), width());
        }
        long start = file.position();
        Scratch.append(file, sorted.flip());
        Run run = new Run(start, file.position());
        if (run.fill()) {
            runs.add(run);
        }
    }

    @Override
    public boolean hasNext() {
        return !runs.isEmpty();
    }

    @Override
    public Readings next() {
        Readings.Builder batch = new Readings.Builder(batchSize, dimension);
        double[] state = new double[dimension];
        do {
            Run run = runs.remove();
            double time = run.buffer.getDouble();
            long id = run.buffer.getLong();
            double label = run.buffer.getDouble();
            for (int axis = 0; axis < dimension; axis++) {
                state[axis] = run.buffer.getDouble();
            }
            batch.add(time, id, label, state, 0);
            if (run.buffer.hasRemaining() || run.fill()) {
                runs.add(run);
            }
        } while (batch.room() > 0 && hasNext());
        return batch.build();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Run {
        final ByteBuffer buffer = ByteBuffer.allocate(READINGS_PER_READ * width());
        final long end;
        private long position;

        Run(long start, long end) {
            position = start;
            this.end = end;
        }

        double time() {
            return buffer.getDouble(buffer.position());
        }

        boolean fill() {
            buffer.clear().limit((int) Math.min(buffer.capacity(), end - position));
            try {
                while (buffer.hasRemaining()) {
                    position += file.read(buffer, position);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return buffer.flip().hasRemaining();
        }
    }
}
