package graphon.protocol.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A column that keeps its spellings, held against the times that were written, and against a fresh one. */
class TimeColumnTest {
    private static final Optional<DateOrder> MONTH_FIRST = Optional.of(DateOrder.MDY);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd HH:mm:ss",
                "yyyy-MM-dd'T'HH:mm:ss.SSSxxx",
                "yyyyMMdd'T'HHmmssX",
                "M/d/yy h:mm:ss a",
                "dd.MM.yyyy H:mm:ss",
                "EEE, d MMM yyyy HH:mm:ss xx",
                "MMMM d, yyyy HH:mm:ss"
            })
    void timesInAnyOrderAreReadAsWritten(String pattern) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        TimeColumn column = new TimeColumn();
        Random random = new Random(5);
        for (int row = 0; row < 2000; row++) {
            long seconds = random.nextLong(3_000_000_000L);
            ZoneOffset offset = ZoneOffset.ofHours(pattern.contains("x") ? random.nextInt(-11, 12) : 0);
            char[] text = format.format(
                            LocalDateTime.ofEpochSecond(seconds, 0, offset).atOffset(offset))
                    .toCharArray();

            assertThat(column.stamp(text, MONTH_FIRST))
                    .contains(new CalendarTime.Stamp(
                            (double) seconds, !pattern.toLowerCase(Locale.ROOT).contains("x")));
            text[random.nextInt(text.length)] = "0399:-. xZ".charAt(random.nextInt(10));
            assertThat(column.stamp(text, MONTH_FIRST)).isEqualTo(CalendarTime.stamp(new String(text), MONTH_FIRST));
        }
    }

    @Test
    void aKnownSpellingStillRefusesWhatNoCalendarOrClockHas() {
        TimeColumn column = new TimeColumn();

        assertThat(column.stamp("2023-02-28 10:00".toCharArray(), MONTH_FIRST)).isPresent();
        assertThat(column.stamp("2023-02-29 10:00".toCharArray(), MONTH_FIRST)).isEmpty();
        assertThat(column.stamp("20230228".toCharArray(), MONTH_FIRST)).isPresent();
        assertThat(column.stamp("12340228".toCharArray(), MONTH_FIRST)).isEmpty();
        assertThat(column.secondsOfDay("24:00:00".toCharArray())).hasValue(86_400);
        assertThat(column.secondsOfDay("24:00:01".toCharArray())).isEmpty();
    }
}
