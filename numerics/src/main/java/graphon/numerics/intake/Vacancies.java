package graphon.numerics.intake;

import java.util.Arrays;

/** Arrays by member, in which not a number marks what no member has filled. */
final class Vacancies {
    private Vacancies() {}

    /** The same array, if it is long enough. */
    static double[] withRoom(double[] old, int needed) {
        if (needed <= old.length) {
            return old;
        }
        double[] longer = Arrays.copyOf(old, Math.max(needed, old.length / 2 * 3));
        Arrays.fill(longer, old.length, longer.length, Double.NaN);
        return longer;
    }
}
