package graphon.protocol.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Held against Java's own parser, bit for bit. */
class LongDecimalTest {
    private static final int TRIES = 40_000;

    /** Returns the share of the numbers for which it gave a value. */
    private static double agreesOn(Function<Random, BigDecimal> numbers) {
        Random random = new Random(3);
        int given = 0;
        for (int k = 0; k < TRIES; k++) {
            BigDecimal number = numbers.apply(random).round(new MathContext(random.nextInt(16, 20)));
            double value = LongDecimal.value(number.unscaledValue().longValue(), number.scale());
            if (!Double.isNaN(value)) {
                assertThat(value).as("%s", number).isEqualTo(Double.parseDouble(number.toString()));
                given++;
            }
        }
        return (double) given / TRIES;
    }

    private static double usual(Random random) {
        return Math.exp(random.nextDouble(-12, 20));
    }

    @Test
    void printedDoublesAreReadBack() {
        assertThat(agreesOn(random -> new BigDecimal(usual(random)))).isEqualTo(1);
    }

    @Test
    void numbersNearlyHalfwayBetweenTwoDoublesAreRoundedRightly() {
        assertThat(agreesOn(random -> {
                    double low = usual(random);
                    return new BigDecimal(low).add(new BigDecimal(Math.ulp(low) / 2));
                }))
                .isEqualTo(1);
    }

    @Test
    void numbersRoundAPowerOfTwoAreRightOrDeclined() {
        assertThat(agreesOn(random -> new BigDecimal(Math.scalb(1.0, random.nextInt(-20, 64)))
                        .multiply(BigDecimal.ONE.add(new BigDecimal(random.nextDouble(-1e-15, 1e-15))))))
                .isBetween(0.3, 0.99);
    }

    @Test
    void anyDigitsAtAnyScaleAreRightOrDeclined() {
        assertThat(agreesOn(
                        random -> new BigDecimal(new BigInteger(random.nextInt(65), random), random.nextInt(-3, 30))))
                .isBetween(0.5, 0.99);
    }
}
