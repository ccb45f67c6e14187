package graphon.protocol.spool;

import graphon.numerics.intake.Readings;
import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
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
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Any number of readings, by run and then in order of time: parts are sorted in memory, kept in a temporary file and
 * merged. Readings of one time keep their order. A part is sorted on another thread while the next is read. Memory is
 * those two, then 40 KB for each part.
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
        CompletableFuture<ByteBuffer> spilt = CompletableFuture.completedFuture(ByteBuffer.allocate(0));
        while (batches.hasNext()) {
            List<Readings> held = new ArrayList<>();
            for (long count = 0; count < partLength && batches.hasNext(); ) {
                Readings batch = batches.next();
                held.add(batch);
                count += batch.time().length;
            }
            ByteBuffer spare = spilt.join();
            dimension = held.get(0).dimension();
            spilt = CompletableFuture.supplyAsync(() -> spill(held, spare));
        }
        spilt.join();
    }

    private int width() {
        return Double.BYTES * (4 + dimension);
    }

    /** Returns its buffer, for the next part. */
    private ByteBuffer spill(List<Readings> batches, ByteBuffer spare) {
        int[] places = placesInOrder(batches);
        int size = places.length * width();
        ByteBuffer records = size > spare.capacity() ? ByteBuffer.allocate(size) : spare.clear();
        int done = 0;
        for (Readings batch : batches) {
            for (int row = 0; row < batch.size(); row++) {
                write(batch, row, records.position(places[done++] * width()));
            }
        }
        try {
            long start = file.position();
            Scratch.append(file, records.position(0).limit(size));
            Part part = new Part(start, file.position());
            if (part.fill()) {
                parts.add(part);
            }
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(Readings batch, int row, ByteBuffer records) {
        records.putLong(batch.run())
                .putDouble(batch.time()[row])
                .putLong(batch.id()[row])
                .putDouble(batch.label()[row]);
        for (int axis = 0; axis < dimension; axis++) {
            records.putDouble(batch.state()[row * dimension + axis]);
        }
    }

    /** Where each reading of some batches comes, by run and then by time. */
    private static int[] placesInOrder(List<Readings> batches) {
        int count = batches.stream().mapToInt(Readings::size).sum();
        double[] times = new double[count];
        double[] runs = new double[count];
        int done = 0;
        for (Readings batch : batches) {
            System.arraycopy(batch.time(), 0, times, done, batch.size());
            Arrays.fill(runs, done, done + batch.size(), (double) batch.run());
            done += batch.size();
        }
        int[] order = sortedBy(runs, sortedBy(times, IntStream.range(0, count).toArray()));
        int[] places = new int[count];
        for (int place = 0; place < count; place++) {
            places[order[place]] = place;
        }
        return places;
    }

    /** A stable counting sort of some rows, since there are far fewer times and runs than readings. */
    private static int[] sortedBy(double[] keys, int[] rows) {
        Double2IntOpenHashMap places = new Double2IntOpenHashMap();
        for (int row : rows) {
            places.addTo(keys[row], 1);
        }
        double[] distinct = places.keySet().toDoubleArray();
        Arrays.sort(distinct);
        int next = 0;
        for (double key : distinct) {
            next += places.put(key, next);
        }
        int[] sorted = new int[rows.length];
        for (int row : rows) {
            sorted[places.addTo(keys[row], 1)] = row;
        }
        return sorted;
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
