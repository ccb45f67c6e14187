package graphon.bench;

import java.util.function.LongSupplier;

/** Times a piece of work three times. */
final class Rounds {
    private Rounds() {}

    /** Prints the best rate a second. The work says how many items it has done, which must be all. */
    static void printBest(long items, LongSupplier work) {
        double best = 0;
        for (int round = 0; round < Integer.getInteger("r", 3); round++) {
            long start = System.nanoTime();
            long done = work.getAsLong();
            if (done != items) {
                throw new IllegalStateException(done + " of " + items + " were done.");
            }
            System.err.printf("%.2f ", items * 1e3 / (System.nanoTime() - start));
            best = Math.max(best, items * 1e9 / (System.nanoTime() - start));
        }
        System.out.println(best);
    }
}
