package graphon.protocol.read;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import graphon.protocol.text.Cells;

/** Turns the name of a particle or run into a number that is the same in every file and request. 17 and 17.0 are one. */
public final class Ids {
    /** Longer whole numbers may differ and still round to one double. */
    public static final int EXACT_DIGITS = 15;

    private static final Hasher64 HASH = Hashing.komihash5_0();

    private Ids() {}

    public static long of(double number) {
        return Double.doubleToRawLongBits(number + 0.0);
    }

    public static long of(String name) {
        boolean exact = name.length() <= EXACT_DIGITS || !isAllDigits(name);
        return exact && Cells.isNumber(name)
                ? of(Cells.number(name, name.contains(",")).orElseThrow())
                : HASH.hashCharsToLong(name);
    }

    /** With no stream, since it is asked of each row. */
    private static boolean isAllDigits(String name) {
        for (int at = 0; at < name.length(); at++) {
            if (!Cells.isDigit(name.charAt(at))) {
                return false;
            }
        }
        return true;
    }
}
