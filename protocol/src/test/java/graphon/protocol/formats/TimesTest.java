package graphon.protocol.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final double IDES = Instant.parse("2024-03-15T14:30:00Z").getEpochSecond();

    private static Inputs read(Stream<String> times, String settings) throws IOException {
        return Inputs.read(
                times.map(time -> time + ";1;0\n").collect(Collectors.joining("", "time;id;x\n", "")), settings);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-03-15T14:30:00Z", "2024-03-15 16:30:00.000+0200", "2024/3/15 14:30 UTC", "15.03.2024 14:30",
                        "15/03/2024 14:30",
                "3/15/2024 2:30:00 PM", "15-Mar-24 14:30", "Fri, 15 Mar 2024 14:30:00 GMT", "March 15, 2024 2:30 pm",
                        "2024年3月15日 14:30",
                "20240315T143000", "202403151430", "1710513000", "1710513000000", "1710513000000000000"
            })
    void theUsualSpellingsAreOneTime(String time) throws IOException {
        Inputs read = read(Stream.of(time), "");

        assertThat(read.times()).containsExactly(IDES);
        assertThat(read.account().calendar()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"15 Mar 2024 14:30", "Mar 15 2024 2:30 PM"})
    void theSpacesInADatePartNoColumns(String time) throws IOException {
        Inputs read = Inputs.read("t,id,x\n" + time + ",s1,0.5\n" + time + ",s2,\n", "");

        assertThat(read.times()).containsExactly(IDES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"dd/MM/yyyy HH:mm", "MM/dd/yyyy HH:mm", "MM/dd/yy HH:mm", "dd-MM-yy HH:mm", "yy/MM/dd HH:mm"})
    void aDateFarDownTheFileSettlesTheOrder(String pattern) throws IOException {
        List<LocalDateTime> times = Stream.iterate(LocalDateTime.of(2011, 3, 1, 0, 0), time -> time.plusMinutes(30))
                .limit(700)
                .toList();

        assertThat(read(times.stream().map(java.time.format.DateTimeFormatter.ofPattern(pattern)::format), "")
                        .times())
                .containsExactly(times.stream()
                        .mapToDouble(time -> time.toEpochSecond(ZoneOffset.UTC))
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource({"1800, 1", "3600, 1", "1800, -1", "3600, -1"})
    void theRepeatedHourOfAutumnIsToldByTheOrderOfTheRows(int step, int direction) throws IOException {
        long change = Instant.parse("2024-10-27T01:00:00Z").getEpochSecond();
        long[] seconds = IntStream.rangeClosed(-6, 6)
                .mapToLong(k -> change + (long) k * direction * step)
                .toArray();
        Stream<String> local = Arrays.stream(seconds)
                .mapToObj(second -> LocalDateTime.ofInstant(Instant.ofEpochSecond(second), ZoneId.of("Europe/Berlin"))
                        .toString());

        assertThat(read(local, "timezone = Europe/Berlin").times())
                .containsExactly(Arrays.stream(seconds).asDoubleStream().toArray());
    }

    @Test
    void aNumberIsKeptAsItIsUnlessItCountsFrom1970() throws IOException {
        assertThat(read(Stream.of("1500"), "time-unit = ms").times()).containsExactly(1500);
        assertThat(read(Stream.of("1710513000000"), "time-unit = none").times()).containsExactly(1710513000000.0);
        assertThat(read(Stream.of("700000000000"), "time-unit = ms").times()).containsExactly(7e8);
        assertThatThrownBy(() -> read(Stream.of("0.5"), "dt = 2")).hasMessageContaining("has times of its own");
    }
}
