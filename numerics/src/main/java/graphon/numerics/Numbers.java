package graphon.numerics;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as people read them. */
public final class Numbers {
    private Numbers() {}

    /** Three significant digits, or every digit before the point. */
    public static String brief(double value) {
        int whole = (int) Math.floor(Math.log10(Math.abs(value) + 0.5)) + 1;
        return significant(value, whole > 3 && whole < 10 ? whole : 3);
    }

    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded =
                new BigDecimal(value).round(new MathContext(digits)).stripTrailingZeros();
        boolean plain = value == 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e13);
        return plain
                ? rounded.toPlainString()
                : String.format(Locale.ROOT, "%." + (rounded.precision() - 1) + "e", value);
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String percent(double share) {
        return significant(100 * share, share < 0.995 ? 2 : 3) + "%";
    }
}
