package graphon.protocol.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import graphon.numerics.InputException;
import graphon.numerics.intake.Readings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    private static final List<String> CLEAN =
            List.of("0.0 0.5 -1.25", "0.0 2.0 3.0", "1800.0 0.5 0.001", "1800.0 2.0 -4.5");

    private static TableReader reader(byte[] bytes, ColumnChoice choice) throws IOException {
        return new TableReader(new ByteArrayInputStream(bytes), choice, 3);
    }

    /** Each reading as its time, label and state. */
    private static List<String> read(String text, ColumnChoice choice) throws IOException {
        List<String> readings = new ArrayList<>();
        reader(text.getBytes(StandardCharsets.UTF_8), choice).forEachRemaining(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                readings.add(
                        batch.time()[row] + " " + batch.label()[row] + " " + batch.state()[row * batch.dimension()]);
            }
        });
        return readings;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t,id,x\n0,0.5,-1.25\n0,2,3\n1800,0.5,1e-3\n1800,2,-4.5",
                "\uFEFF\"X\",\"ID\",\"Time (s)\"\r\n\"-1.25\",\"0.5\",\"0\"\r\n3,2,0\r\n\r\n,,\r\n.001, 0.5 ,1800\r\n−4.5,2.0,1800\r\n",
                "Run of 3 May;;\nt;sensor;value\ns;;degC\n0;s0,5;-1,25\n0;s2;3\n900;s2;NA\n1800;s0,5;0,001\n1800;s2;-4,5\n",
                "# made by a program\n# t id x\n0  0.5  -1.25\n0  2   3\n# a remark\n  1800 0.5 0.001\n1800 2 -4.5\n",
                "t,id,depth,temp\n0,top,0.5,-1.25\n0,low,2,3\nt,id,depth,temp\n1800,top,0.5,0.001\n1800,low,2,-4.5\n",
                "datetime,Depth_meter,Water_Temperature\n1970-01-01 00:00:00,0.5,-1.25\n1970-01-01T01:00+01:00,2,3\n1970-01-01T00:30Z,0.5,0.001\n1970/1/1 0:30,2,-4.5\n",
                "dateTime\twtr_0.5\twtr_2.0\tbattery\r1970-01-01 00:00\t-1.25\t3\t12\r1970-01-01 00:15\tNaN\t-\t12\r1970-01-01 00:30\t0.001\t-4.5\t12\r",
                "Rates,,(in %)\nDate,0.5Y,2Y\n1970-01-01,-1.25,3\n1970-01-01 00:30,0.001,-4.5\n",
                "Date,Time,T_0.5m,T_2m\n1970-01-01,00:00,-1.25,3\n1970-01-01,00:30:00,0.001,-4.5\n",
                "when,s0.5,s2\n1.1.1970,-1.25,3\n01-Jan-1970 00:30,0.001,-4.5\n",
                "time,0.5,2\n0,-1.25,3\n1800,0.001,-4.5\n",
                ",0.5,2\n0,-1.25,3\n1800,0.001,-4.5\n"
            })
    void tablesAsPeopleSaveThemGiveTheSameReadings(String text) throws IOException {
        assertThat(read(text, ColumnChoice.NONE)).isEqualTo(CLEAN);
    }

    @Test
    void namedColumnsSettleWhatNamesCannot() throws IOException {
        ColumnChoice named =
                new ColumnChoice(Optional.of("a"), Optional.of("b"), Optional.empty(), List.of("d"), Optional.empty());
        ColumnChoice sensors =
                new ColumnChoice(Optional.empty(), Optional.empty(), Optional.empty(), List.of(), Optional.of("wtr_*"));

        assertThat(read("a,b,c,d\n0,0.5,9,-1.25\n0,2,9,3\n1800,0.5,9,0.001\n1800,2,9,-4.5\n", named))
                .isEqualTo(CLEAN);
        assertThat(read("t,do_1,do_3,wtr_0.5,wtr_2\n0,8,8,-1.25,3\n1800,8,8,0.001,-4.5\n", sensors))
                .isEqualTo(CLEAN);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("", "empty"),
                Arguments.of("t,id,x\n", "no rows"),
                Arguments.of("0,1,0.5\n0,2,0.7\n", "no header"),
                Arguments.of("t,id,x\n0,1,oops\n0,2,1\n", "Line 2: 'oops' in column 'x' is not a number"),
                Arguments.of("t,id,x\n0,1,1\n\nsoon,2,1\n", "Line 4: 'soon' in column 't'"),
                Arguments.of("t,id,x\n0,1,1\n0,two,1\n", "Line 3: 'two' in column 'id'"),
                Arguments.of("t,id,x\n0,1,1\n0,2,10d\n", "Line 3: '10d'"),
                Arguments.of("t,id,x\n0,1,1\n0,2,1\n1,1\n", "Line 4: it has 2 cells"),
                Arguments.of("t,id,x\n0\n0,1,1\n0,2,1\n1,1,1\n", "Line 2: it has 1 cell"),
                Arguments.of("t,id,x\n0,1,1\n0,2,1,5\n", "Line 3: it has 4 cells"),
                Arguments.of(
                        "t;id;x\n0;1;1,5\n0;2;2,5\n1;1;1.250\n",
                        "Line 4: '1.250' in column 'x' does not use the decimal comma"),
                Arguments.of("t,id,x\n0,1,1\n#DIV/0!,2,1\n", "Line 3: it starts with a spreadsheet's error"),
                Arguments.of("t,id,x\n0,top,1\n0,low,1\n", "--label"),
                Arguments.of("t,id,x\n0,6M,1\n0,1Y,1\n", "differs from '6M' in more than a number"),
                Arguments.of("date,6M,1Y,2Y\n2020-01-01,1,2,3\n", "--columns"),
                Arguments.of("t,time,id,x\n0,0,1,1\n", "Each of 't', 'time' could be the time"),
                Arguments.of("t,id,a,b\n0,1,1,1\n", "--state"),
                Arguments.of("date,id,x\n01/02/2024,1,1\n", "year last"),
                Arguments.of("t,a,b\n0,1,1\n", "neither a long table"),
                Arguments.of("PK\3\4\0\0,\0,1\n\0,2,3\n", "not a text table"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsNamed(String text, String message) {
        assertThatThrownBy(() -> read(text, ColumnChoice.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLineWithoutEndIsRefused() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return '1';
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                Arrays.fill(buffer, offset, offset + length, (byte) '1');
                return length;
            }
        };

        assertThatThrownBy(() -> new TableReader(endless, ColumnChoice.NONE, 10))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("longer than");
    }

    @Test
    void damagedTablesAreReadOrRefusedButNeverCrash() throws IOException {
        byte[] clean = "Date,id,x\n2020-01-01,s1,0.5\n2020-01-01,s2,-1e3\n2020-01-02,s1,0.25\n"
                .getBytes(StandardCharsets.UTF_8);
        byte[] noise = ",;\t\"\n\r #-.e0x\0".getBytes(StandardCharsets.UTF_8);
        int refused = 0;
        for (long seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            byte[] damaged = Arrays.copyOf(clean, clean.length - random.nextInt(2) * random.nextInt(clean.length));
            for (int edits = random.nextInt(5); edits > 0; edits--) {
                damaged[random.nextInt(damaged.length)] = noise[random.nextInt(noise.length)];
            }
            try {
                reader(damaged, ColumnChoice.NONE)
                        .forEachRemaining(batch -> assertThat(batch.size()).isLessThan(4));
            } catch (InputException clear) {
                refused++;
            } catch (RuntimeException crash) {
                throw new AssertionError("seed " + seed + ": " + new String(damaged, StandardCharsets.UTF_8), crash);
            }
        }
        assertThat(refused).isBetween(1, 2999);
    }

    @Test
    void writtenReadingsComeBackExactly() throws IOException {
        Readings batch =
                new Readings(2, 2, new double[] {0.1, 1e-7}, new long[] {3, 4}, new double[] {3, 4}, new double[] {
                    Math.PI, -1e300, 1 / 3.0, 2
                });
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.write(TableWriter.header(2, false));
        text.write(TableWriter.rows(batch, false));

        Readings back = reader(text.toByteArray(), ColumnChoice.NONE).next();

        assertThat(back.state()).startsWith(batch.state());
        assertThat(back.time()).startsWith(batch.time());
    }
}
