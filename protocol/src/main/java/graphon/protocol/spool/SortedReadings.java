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
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Any number of readings, by run and then in order of time: parts are sorted in memory, kept in a temporary file and
 * merged. Readings of one time keep their order. Memory is one part, then 40 KB for each part.
 */
public final class SortedReadings implements Iterator<Readings>, Closeable {
    private static final int READINGS_PER_READ = 1024;

    private final FileChannel file = Scratch.file();
    private final PriorityQueue<Part> parts = new PriorityQueue<>(
            Comparator.comparingLong(Part::run).thenComparingDouble(Part::time).thenComparingLong(part -> part.end));
    private final int batchSize;
    private int dimension = 1;

    public SortedReadings(Iterator<Readings> batches, int batchSize, int partLength) throws IOException {
        this.batchSize = batchSize;
        List<Readings> held = new ArrayList<>();
        long count = 0;
        while (batches.hasNext()) {
            Readings batch = batches.next();
            dimension = batch.dimension();
            held.add(batch);
            count += batch.time().length;
            if (count >= partLength || !batches.hasNext()) {
                spill(held);
                held.clear();
                count = 0;
            }
        }
    }

    private int width() {
        return Double.BYTES * (4 + dimension);
    }

    private void spill(List<Readings> batches) throws IOException {
        int count = batches.stream().mapToInt(Readings::size).sum();
        ByteBuffer records = ByteBuffer.allocate(count * width());
        DoubleArrayList times = new DoubleArrayList(count);
        double[] ofRuns = new double[count];
        for (Readings batch : batches) {
            Arrays.fill(ofRuns, times.size(), times.size() + batch.size(), (double) batch.run());
            times.addElements(times.size(), batch.time(), 0, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                records.putLong(batch.run())
                        .putDouble(batch.time()[row])
                        .putLong(batch.id()[row])
                        .putDouble(batch.label()[row]);
                for (int axis = 0; axis < dimension; axis++) {
                    records.putDouble(batch.state()[row * dimension + axis]);
                }
            }
        }
        int[] order = IntStream.range(0, count).toArray();
        DoubleArrays.radixSortIndirect(order, ofRuns, times.elements(), true);
        ByteBuffer sorted = ByteBuffer.allocate(records.capacity());
        for (int row : order) {
            sorted.put(records.array(), row * width(), width());
        }
        long start = file.position();
        Scratch.append(file, sorted.flip());
        Part part = new Part(start, file.position());
        if (part.fill()) {
            parts.add(part);
        }
    }

    @Override
    public boolean hasNext() {
        return !parts.isEmpty();
    }

    @Override
    public Readings next() {
        Readings.Builder batch = new Readings.Builder(batchSize, dimension);
        double[] state = new double[dimension];
        long ofBatch = parts.element().run();
        do {
            Part part = parts.remove();
            double time = part.time();
            boolean more;
            // A part stays first for as long as its time does.
            do {
                part.moveTo(batch, state);
                more = part.buffer.hasRemaining() || part.fill();
            } while (more && batch.room() > 0 && part.time() == time && part.run() == ofBatch);
            if (more) {
                parts.add(part);
            }
        } while (batch.room() > 0 && hasNext() && parts.element().run() == ofBatch);
        return batch.build().inRun(ofBatch);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Part {
        final ByteBuffer buffer = ByteBuffer.allocate(READINGS_PER_READ * width());
        final long end;
        private long position;

        Part(long start, long end) {
            position = start;
            this.end = end;
        }

        long run() {
            return buffer.getLong(buffer.position());
        }

        double time() {
            return buffer.getDouble(buffer.position() + Long.BYTES);
        }

        void moveTo(Readings.Builder batch, double[] state) {
            buffer.getLong();
            double time = buffer.getDouble();
            long id = buffer.getLong();
            double label = buffer.getDouble();
            for (int axis = 0; axis < dimension; axis++) {
                state[axis] = buffer.getDouble();
            }
            batch.add(time, id, label, state, 0);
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
