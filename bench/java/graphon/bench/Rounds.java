package graphon.bench;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** Times a piece of work ten times. Java's compiler shares the cores for about the first five. */
final class Rounds {
    private static final int ROUNDS = 10;
    private static final int EARLY = 3;

    private Rounds() {}

    /**
     * Prints two rates a second: the best of the first three rounds, and the median of the last five. The work says how
     * many items it has done, which must be all.
     */
    static void printRates(long items, LongSupplier work) {
        double[] rates = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            long done = work.getAsLong();
            if (done != items) {
                throw new IllegalStateException(done + " of " + items + " were done.");
            }
            rates[round] = items * 1e9 / (System.nanoTime() - start);
        }
        Arrays.sort(rates, 0, EARLY);
        Arrays.sort(rates, ROUNDS / 2, ROUNDS);
        System.out.println(rates[EARLY - 1] + " " + rates[ROUNDS * 3 / 4]);
    }
}
