package graphon.testkit;

import akka.NotUsed;
import akka.stream.javadsl.Flow;
import akka.stream.javadsl.Source;
import graphon.numerics.intake.Readings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Flows that give readings the faults of real sensors. Which readings they strike depends on the seed and on the
 * readings' order, and not on the batches. They take readings of one run and one dimension.
 */
public final class Faults {
    private Faults() {}

    private record Reading(double time, long id, double label, double[] state) {}

    /** Writes what goes on in place of a reading. */
    private interface Fault {
        void strike(Reading reading, Random random, List<Reading> out);

        default List<Reading> held() {
            return List.of();
        }
    }

    /** Drops a share of the readings. */
    public static Flow<Readings, Readings, NotUsed> gaps(double share, long seed) {
        return copies(share, 0, seed);
    }

    /** Sends a share of the readings twice. */
    public static Flow<Readings, Readings, NotUsed> repeats(double share, long seed) {
        return copies(share, 2, seed);
    }

    /** Adds normal error of a standard deviation to every state. */
    public static Flow<Readings, Readings, NotUsed> readingError(double deviation, long seed) {
        return flow(seed, () -> (reading, random, out) -> {
            Arrays.setAll(reading.state, axis -> reading.state[axis] + deviation * random.nextGaussian());
            out.add(reading);
        });
    }

    /** Holds a share of the readings back until one has passed whose time is later by the delay, or the stream ends. */
    public static Flow<Readings, Readings, NotUsed> lateness(double share, double delay, long seed) {
        checkShare(share);
        return flow(seed, () -> new Fault() {
            private final Deque<Reading> waiting = new ArrayDeque<>();

            @Override
            public void strike(Reading reading, Random random, List<Reading> out) {
                if (random.nextDouble() < share) {
                    waiting.add(reading);
                    return;
                }
                out.add(reading);
                while (!waiting.isEmpty() && waiting.element().time + delay <= reading.time) {
                    out.add(waiting.remove());
                }
            }

            @Override
            public List<Reading> held() {
                return List.copyOf(waiting);
            }
        });
    }

    private static Flow<Readings, Readings, NotUsed> copies(double share, int copies, long seed) {
        checkShare(share);
        return flow(
                seed,
                () -> (reading, random, out) ->
                        out.addAll(Collections.nCopies(random.nextDouble() < share ? copies : 1, reading)));
    }

    private static void checkShare(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("A share is from 0 to 1, not " + share + ".");
        }
    }

    private static Flow<Readings, Readings, NotUsed> flow(long seed, Supplier<Fault> fresh) {
        return Flow.of(Readings.class)
                .map(Optional::of)
                .concat(Source.single(Optional.empty()))
                .statefulMapConcat(() -> {
                    Fault fault = fresh.get();
                    Random random = new Random(seed);
                    long[] run = new long[1];
                    return next -> {
                        next.ifPresent(batch -> run[0] = batch.run());
                        return batch(
                                next.map(batch -> struck(batch, fault, random)).orElseGet(fault::held), run[0]);
                    };
                });
    }

    private static List<Reading> struck(Readings batch, Fault fault, Random random) {
        List<Reading> out = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            double[] state = Arrays.copyOfRange(batch.state(), row * batch.dimension(), (row + 1) * batch.dimension());
            fault.strike(new Reading(batch.time()[row], batch.id()[row], batch.label()[row], state), random, out);
        }
        return out;
    }

    private static List<Readings> batch(List<Reading> readings, long run) {
        if (readings.isEmpty()) {
            return List.of();
        }
        Readings.Builder batch = new Readings.Builder(readings.size(), readings.get(0).state.length);
        readings.forEach(reading -> batch.add(reading.time, reading.id, reading.label, reading.state, 0));
        return List.of(batch.build().inRun(run));
    }
}
