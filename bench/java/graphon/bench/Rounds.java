package graphon.bench;

import java.util.function.LongSupplier;

/** Times a piece of work three times. */
final class Rounds {
    private Rounds() {}

    /** Prints the best rate a second. The work says how many items it has done, which must be all. */
    static void printBest(long items, LongSupplier work) {
        double best = 0;
        for (int round = 0; round < 3; round++) {
            long start = System.nanoTime();
            long done = work.getAsLong();
            if (done != items) {
                throw new IllegalStateException(done + " of " + items + " were done.");
            }
            best = Math.max(best, items * 1e9 / (System.nanoTime() - start));
        }
        System.out.println(best);
    }
}
