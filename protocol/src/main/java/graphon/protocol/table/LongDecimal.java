package graphon.protocol.table;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The double nearest to w / 10ᵏ, for digits w that have already been read but are too many for a double. A division gives
 * m · 2ᵉ within three units of m. The remainder w · 2^(-e-k) - m · 5ᵏ is so small that its lowest 64 bits are all of it, and it
 * says by how many units m is out. Cost: two divisions.
 */
final class LongDecimal {
    /** So many digits fit in 64 bits, with no sign. */
    static final int MOST_DIGITS = 19;

    /** The last for which the remainder cannot overflow. */
    private static final int MOST_DECIMALS = 25;

    private static final int FRACTION_BITS = 52;
    private static final long FRACTION = (1L << FRACTION_BITS) - 1;
    private static final long[] FIVES =
            LongStream.iterate(1, power -> 5 * power).limit(MOST_DECIMALS + 1).toArray();
    private static final double[] TENS = IntStream.rangeClosed(0, MOST_DECIMALS)
            .mapToDouble(k -> Math.scalb((double) FIVES[k], k))
            .toArray();

    private LongDecimal() {}

    /** Not a number if it is very large or small, or all but a power of two. */
    static double value(long digits, int decimals) {
        if (decimals < 0 || decimals > MOST_DECIMALS || digits == 0) {
            return digits == 0 ? 0 : Double.NaN;
        }
        double near = ((double) (digits >>> 1) * 2 + (double) (digits & 1)) / TENS[decimals];
        long bits = Double.doubleToRawLongBits(near);
        int shift = FRACTION_BITS - Math.getExponent(near) - decimals;
        long five = FIVES[decimals];
        long remainder = (shift < Long.SIZE ? digits << shift : 0) - ((bits & FRACTION) | (FRACTION + 1)) * five;
        long units = (long) Math.rint((double) remainder / (double) five);
        // Beyond a power of two the units are of another size. No remainder is exactly half, since 5ᵏ is odd.
        long fraction = (bits & FRACTION) + units;
        boolean sure = shift >= 0
                && 2 * Math.abs(remainder - units * five) < five
                && (remainder == 0 || (fraction > 0 && fraction <= FRACTION));
        return sure ? Double.longBitsToDouble(bits + units) : Double.NaN;
    }
}
