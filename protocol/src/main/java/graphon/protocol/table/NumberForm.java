package graphon.protocol.table;

import graphon.protocol.read.Ids;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * The form of a short decimal number, such as 12.345, but for its sign: where its digits and its point are, and the
 * byte after it. Numbers of a known form are checked and read eight bytes at a time.
 */
record NumberForm(int length, int decimals, byte point, byte ending) {
    /** 1, -1, 10, -10 and so on. These and a short whole number are exact doubles, so their quotient is rounded correctly. */
    private static final double[] POWERS = DoubleStream.iterate(1, power -> power > 0 ? -power : -10 * power)
            .limit(2 * Ids.EXACT_DIGITS + 2)
            .toArray();

    /** A word has the first of its bytes in its lowest bits. */
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final long EACH = 0x0101010101010101L;

    /** One for a minus sign and else zero, with no branch to be mispredicted. */
    static int minus(byte first) {
        return (((first & 0xff) ^ '-') - 1) >>> 31;
    }

    static double value(long digits, int decimals, int minus) {
        return exactly(digits) / POWERS[2 * decimals + minus];
    }

    /** The same as a cast, whose instruction would wait for the division before it. */
    private static double exactly(long digits) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(0x1p52) | digits) - 0x1p52;
    }

    /**
     * Reads the numbers that begin at so many places, moves each place on to the next cell, and returns how many come before
     * the first of another form. It may look 17 bytes beyond each.
     */
    int read(byte[] bytes, int[] places, int count, double[] numbers) {
        int first = places[0];
        if (count == 0 || read(bytes, places, 0, 1, numbers) == 0) {
            return 0;
        }
        int same = passRepeats(bytes, first, places, count);
        Arrays.fill(numbers, 1, same, numbers[0]);
        return read(bytes, places, same, count, numbers);
    }

    /** Passes the cells that have the text of the first, as the times of one step do, and returns their count. */
    private static int passRepeats(byte[] bytes, int first, int[] places, int count) {
        int size = places[0] - first;
        if (size > 2 * Long.BYTES) {
            return 1;
        }
        int tail = Math.max(0, size - Long.BYTES);
        long used = -1L >>> (Byte.SIZE * (Long.BYTES - size + tail));
        long begins = (long) WORDS.get(bytes, first);
        long ends = (long) WORDS.get(bytes, first + tail);
        for (int k = 1; k < count; k++) {
            long differences =
                    ((long) WORDS.get(bytes, places[k]) ^ begins) | ((long) WORDS.get(bytes, places[k] + tail) ^ ends);
            if ((differences & used) != 0) {
                return k;
            }
            places[k] += size;
        }
        return count;
    }

    private int read(byte[] bytes, int[] places, int from, int count, double[] numbers) {
        int alike = count;
        if (length > Long.BYTES) {
            alike = readFirstDigits(bytes, places, from, count, numbers);
        } else {
            Arrays.fill(numbers, from, count, 0);
        }
        return readLastDigits(bytes, places, from, alike, numbers);
    }

    /** Writes what the digits before the last word are worth. */
    private int readFirstDigits(byte[] bytes, int[] places, int from, int count, double[] numbers) {
        Word first = word(0, length - Long.BYTES);
        double scale = POWERS[2 * (Long.BYTES - (decimals > 0 && decimals < Long.BYTES ? 1 : 0))];
        for (int k = from; k < count; k++) {
            long digits = first.value(bytes, places[k] + minus(bytes[places[k]]));
            if (digits < 0) {
                return k;
            }
            numbers[k] = exactly(digits) * scale;
        }
        return count;
    }

    private int readLastDigits(byte[] bytes, int[] places, int from, int count, double[] numbers) {
        Word last = word(Math.max(0, length - Long.BYTES), length);
        double[] divisors = {POWERS[2 * decimals], POWERS[2 * decimals + 1]};
        for (int k = from; k < count; k++) {
            int minus = minus(bytes[places[k]]);
            int at = places[k] + minus;
            long digits = last.value(bytes, at);
            if (digits < 0 || bytes[at + length] != ending) {
                return k;
            }
            numbers[k] = (numbers[k] + exactly(digits)) / divisors[minus];
            places[k] = at + length + 1;
        }
        return count;
    }

    private Word word(int from, int to) {
        int pointAt = length - decimals - 1;
        long mark = decimals > 0 && pointAt >= from && pointAt < to ? 1L << (Byte.SIZE * (pointAt - from)) : 0;
        int shift = Long.SIZE - Byte.SIZE * (to - from);
        return new Word(
                from,
                '0' * (EACH - mark) + point * mark,
                shift,
                ((0x80 - 10) * (EACH - mark) + (0x80 - 1) * mark) << shift,
                mark == 0 ? 0 : (mark - 1) << shift);
    }

    /**
     * Up to eight bytes of the form.
     *
     * @param zeros those bytes, with every digit a zero
     * @param shift moves the last of them to the word's top
     * @param margins take a byte to 0x80 if it is further from its zero than a digit, or the point, can be
     * @param beforePoint the bytes that move up to take the point's place
     */
    private record Word(int from, long zeros, int shift, long margins, long beforePoint) {
        /** The digits as a whole number, or -1 for another form. */
        long value(byte[] bytes, int at) {
            long values = ((long) WORDS.get(bytes, at + from) ^ zeros) << shift;
            return (((values + margins) | values) & (EACH << 7)) != 0
                    ? -1
                    : joined(values + (values & beforePoint) * 0xff);
        }
    }

    /** Eight digits as one number. Each product joins neighbours: into pairs, fours and eight. */
    private static long joined(long digits) {
        long pairs = ((digits * (10 * 0x100 + 1)) >>> 8) & 0x00ff00ff00ff00ffL;
        long fours = ((pairs * (100 * 0x10000 + 1)) >>> 16) & 0x0000ffff0000ffffL;
        return (fours * (10_000 * 0x100000000L + 1)) >>> 32;
    }
}
