package graphon.protocol.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import graphon.numerics.InputException;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.Damage;
import graphon.protocol.read.Ids;
import graphon.protocol.read.LabelMap;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.table.LabelMapFile;
import graphon.protocol.table.TableWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TablesTest {
    private static final List<String> CLEAN =
            List.of("0.0 0.5 -1.25", "0.0 2.0 3.0", "1800.0 0.5 0.001", "1800.0 2.0 -4.5");

    private static final List<String> FORMS = List.of(
            "t,id,x\n0,0.5,-1.25\n0,2,3\n1800,0.5,1e-3\n1800,2,-4.5",
            "\uFEFF\"X\",\"ID\",\"Time (s)\"\r\n\"-1.25\",\"0.5\",\"0\"\r\n3,2,0\r\n\r\n,,\r\n.001, 0.5 ,1800\r\n−4.5,2.0,1800\r\n",
            "Run of 3 May;;\nt;sensor;value\ns;;degC\n0;s0,5;-1,25\n0;s2;3\n900;s2;NA\n1800;s0,5;0,001\n1800;s2;-4,5\n",
            "# made by a program\n# t id x\n0  0.5  -1.25\n0  2   3\n# a remark\n  1800 0.5 0.001\n1800 2 -4.5\n",
            "t,id,depth,temp\n0,top,0.5,-1.25\n0,low,2,3\nt,id,depth,temp\n1800,top,0.5,0.001\n1800,low,2,-4.5\n",
            "datetime,Depth_meter,Water_Temperature\n1970-01-01 00:00:00,0.5,-1.25\n1970-01-01T01:00+01:00,2,3\n1970-01-01T00:30Z,0.5,0.001\n1970/1/1 0:30,2,-4.5\n",
            "dateTime\twtr_0.5\twtr_2.0\tbattery\r1970-01-01 00:00\t-1.25\t3\t12\r1970-01-01 00:15\tNaN\t-\t12\r1970-01-01 00:30\t0.001\t-4.5\t12\r",
            "Rates,,(in %)\nDate,6M,2Y\n1970-01-01,-1.25,3\n1970-01-01 00:30,0.001,-4.5\n",
            "t,maturity,yield\n0,6 Mo,-1.25\n0,2 Yr,3\n1800,6 Mo,0.001\n1800,2 Yr,-4.5\n",
            "Date,Time,T_0050cm,T_2m\n1970-01-01,12:00 AM,-1.25,3\n1970-01-01,00:30:00,0.001,-4.5\n",
            "when,s0.5,s2\n1.1.1970,-1.25,3\n01-Jan-1970 00:30,0.001,-4.5\n",
            "时刻,温度0.5,温度2\n0,-1.25,3\n1800,0.001,-4.5\n",
            "time,0.5,2\n0,-1.25,3\n1800,0.001,-4.5\n",
            "depth,0,1800\n0.5,-1.25,0.001\n2,3,-4.5\n",
            "t,id,battery_V,temp\n0,0.5,12,-1.25\n0,2,12,3\n1800,0.5,12,0.001\n1800,2,12,-4.5\n",
            ",0.5,2\n0,-1.25,3\n1800,0.001,-4.5\n",
            "time s0.5 s2\n1970-01-01 00:00 -1.25 3\n1970-01-01 00:30 0.001 -4.5\n",
            "\"t\" \"id\" \"x\"\n\"1\" 0 0.5 -1.25\n\"2\" 0 2 3\n\"3\" 1800 0.5 0.001\n\"4\" 1800 2 -4.5\n",
            "t,\"T0.5\n(C)\",\"T2\n(C)\"\n0,-1.25,3\n1800,0.001,-4.5\n",
            """
            "TOA5","Buoy","CR1000","1234","CR1000.Std.32","CPU:chain.CR1","4021","Half"
            "TIMESTAMP","RECORD","BattV_Min","T107_0.5m","T107_2m"
            "TS","RN","Volts","Deg C","Deg C"
            "","","Min","Smp","Smp"
            "1970-01-01 00:00:00",0,12.6,-1.25,3
            "1970-01-01 00:15:00",1,12.6,"NAN","NAN"
            "1970-01-01 00:30:00",2,12.5,0.001,-4.5
            """,
            """
            LABEL,ID,TRACK_ID,QUALITY,POSITION_X,POSITION_Y,POSITION_Z,POSITION_T,FRAME
            Label,Spot ID,Track ID,Quality,X,Y,Z,T,Frame
            Label,Spot ID,Track ID,Quality,X,Y,Z,T,Frame
            ,,,(quality),(micron),(micron),(micron),(sec),
            ID70,70,0.5,9,-1.25,0,0,0,0
            ID71,71,2,9,3,0,0,0,0
            ID72,72,0.5,9,0.001,0,0,1800,1
            ID73,73,2,9,-4.5,0,0,1800,1
            """,
            """
            {"t": 0, "id": 0.5, "x": -1.25}
            {"x": 3, "id": "2", "t": 0, "note": "new"}

            {"t": 900, "id": 2, "x": null}
            {"t": 1800, "id": 0.5, "x": 1e-3}
            {"t": 1800, "id": 2, "x": -4.5}
            """,
            "{\"t\":0,\"wtr_0.5\":-1.25,\"wtr_2\":3}\n{\"t\":900,\"wtr_2\":NaN}\n{\"t\":1800,\"wtr_0.5\":0.001,\"wtr_2\":-4.5}",
            "[{\"t\":0,\"sensor\":{\"id\":0.5},\"x\":[-1.25]},{\"t\":0,\"sensor\":{\"id\":2},\"x\":[3]},\n{\"t\":1800,\"sensor\":{\"id\":0.5},\"x\":[0.001]},{\"t\":1800,\"sensor\":{\"id\":2},\"x\":[-4.5]}]",
            "{\"readings\": [\n{\"t\":0,\"s0.5\":-1.25,\"s2\":3},\n{\"t\":1800,\"s0.5\":0.001,\"s2\":-4.5}\n], \"count\": 4}",
            dump("x y z", "0.5 -1.25 0 0\n2 3 0 0", "0.5 0.001 0 0\n2 -4.5 0 0"),
            dump("x xu", "0.5 9 -1.25\n2 9 3", "0.5 9 0.001\n2 9 -4.5"));

    private static String dump(String columns, String first, String second) {
        String frame =
                "ITEM: TIMESTEP\n%d\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp pp\n-4 4\n-1 1\n-1 1\nITEM: ATOMS id %s\n%s\n";
        return frame.formatted(0, columns, first) + frame.formatted(1800, columns, second);
    }

    static List<String> forms() {
        return FORMS;
    }

    @ParameterizedTest
    @MethodSource("forms")
    void tablesAsPeopleSaveThemGiveTheSameReadings(String text) throws IOException {
        assertThat(Inputs.read(text, "").readings()).isEqualTo(CLEAN);
        assertThat(Inputs.read(Inputs.gzip(text.getBytes(StandardCharsets.UTF_8)), "")
                        .readings())
                .isEqualTo(CLEAN);
        assertThat(Inputs.read(text.replace("\uFEFF", "").getBytes(StandardCharsets.UTF_16), "")
                        .readings())
                .isEqualTo(CLEAN);
    }

    static Stream<Arguments> settled() {
        return Stream.of(
                Arguments.of(
                        "a,b,c,d\n0,0.5,9,-1.25\n0,2,9,3\n1800,0.5,9,0.001\n1800,2,9,-4.5\n",
                        "time = a, id = b, state = d"),
                Arguments.of("0,0.5,-1.25\n0,2,3\n1800,0.5,0.001\n1800,2,-4.5\n", "time = 1, id = 2, state = 3"),
                Arguments.of("t,do_1,do_3,wtr_0.5,wtr_2\n0,8,8,-1.25,3\n1800,8,8,0.001,-4.5\n", "columns = \"wtr_*\""),
                Arguments.of("t,top,low,volts\n0,-1.25,3,12\n1800,0.001,-4.5,12\n", "label-map { top = 0.5, low = 2 }"),
                Arguments.of(
                        "t,id,x\n0,17.0,-1.25\n0,3,3\n1800,17,0.001\n1800,3,-4.5\n", "label-map { 17 = 0.5, 3 = 2 }"),
                Arguments.of("frame,s0.5,s2\n0,-1.25,3\n4,0.001,-4.5\n", "dt = 450"),
                Arguments.of("s0.5,s2\n-1.25,3\nNaN,NaN\n0.001,-4.5\n", "dt = 15min"),
                Arguments.of("id,x\n0.5,-1.25\n2,3\n0.5,0.001\n2,-4.5\n", "dt = 1800"),
                Arguments.of(
                        "t,s0.5,s2\n01/01/1970 01:00,-1.25,3\n1/1/70 1:30 AM,0.001,-4.5\n",
                        "date-order = mdy, timezone = \"+01:00\""));
    }

    @ParameterizedTest
    @MethodSource("settled")
    void settingsTellWhatATableCannot(String text, String settings) throws IOException {
        assertThat(Inputs.read(text, settings).readings()).isEqualTo(CLEAN);
    }

    @Test
    void scaledAndWrappedAtomsAreGivenInPlainCoordinates() throws IOException {
        assertThat(Inputs.read(dump("xs ix", "1 0.25 0\n2 0.75 0", "1 0.875 -1\n2 0.125 1"), "")
                        .readings())
                .containsExactly("0.0 1.0 -2.0", "0.0 2.0 2.0", "1800.0 1.0 -5.0", "1800.0 2.0 5.0");
    }

    @Test
    void aChannelInAnotherUnitIsNoSensor() throws IOException {
        Inputs read = Inputs.read("time,ch(1),ch(2),ch(3),ch(4)\ns,degC,degC,degC,V\n0,1,2,3,12\n1,1,2,3,12\n", "");

        assertThat(read.account().ignored()).containsExactly("ch(4)");
        assertThat(read.labels()).containsExactly(1, 2, 3, 1, 2, 3);
    }

    @Test
    void aSensorThatJoinsJsonLinesLateIsRead() throws IOException {
        String text = "{\"t\":0,\"s1\":1,\"s2\":2}\n".repeat(400) + "{\"t\":1,\"s1\":1,\"s3\":7}\n";

        assertThat(Inputs.read(text, "").readings()).hasSize(802).endsWith("1.0 3.0 7.0");
    }

    @Test
    void jsonLinesAreReadAlikeWhereTheirFormChangesOrBreaks() throws IOException {
        List<String> forms = List.of(
                "{\"t\":%d,\"id\":%d,\"x\":%d.5}",
                "{\"x\": %3$d.5, \"id\": \"%2$d\", \"t\": %1$d}", "{\"t\":%d,\"id\":%d,\"x\":0%d.5}");
        StringBuilder text = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int line = 0; line < 2000; line++) {
            boolean broken = line == 1500;
            text.append(
                    String.format(Locale.ROOT, forms.get(broken ? 2 : line / 7 % 2) + "\n", line / 4, line % 4, line));
            if (!broken) {
                expected.add(line / 4 + ".0 " + line % 4 + ".0 " + line + ".5");
            }
        }
        Inputs read = Inputs.read(text.toString(), "");
        assertThat(read.readings()).isEqualTo(expected);
        assertThat(read.damage().first()).singleElement().asString().startsWith("Line 1501: it is not JSON");
    }

    @Test
    void eachRunHasBatchesOfItsOwn() throws IOException {
        List<Readings> batches = Inputs.read("run,t,id,x\na,0,1,1\nb,0,1,2\nb,0,2,3\na,0,2,4\n", "")
                .batches();

        assertThat(batches).extracting(Readings::size).containsExactly(1, 2, 1);
        assertThat(batches.get(0).run())
                .isEqualTo(batches.get(2).run())
                .isNotEqualTo(batches.get(1).run());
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
                Arguments.of("t,id,x\n0,top,1\n0,low,1\n", "--label-map"),
                Arguments.of("t,id,x\n0,6kg,1\n0,1Y,1\n", "differs from '6kg' in more than a number"),
                Arguments.of("date,6Q,1Y,2Y\n2020-01-01,1,2,3\n", "--columns"),
                Arguments.of("t,wtr_1,wtr_2,wtr_0_5\n0,1,2,3\n", "--columns"),
                Arguments.of("t,time,id,x\n0,0,1,1\n", "Each of 't', 'time' could be the time"),
                Arguments.of("t,id,a,b\n0,1,1,1\n", "--state"),
                Arguments.of("s1,s2\n0.5,1\n0.7,1\n", "--dt"),
                Arguments.of(
                        "date,id,x\n01/02/2024,1,1\n",
                        "'01/02/2024' could have the day or the month first. Say which with --date-order dmy or --date-order mdy."),
                Arguments.of("time,s1,s2\n23:59:00,1,1\n00:00:00,1,1\n", "next day"),
                Arguments.of("t,a,b\n0,1,1\n", "neither a long table"),
                Arguments.of(
                        "t,id,x,y\n" + "0,1,1,0\n".repeat(400) + "1,1,1,2\n",
                        "Line 402: '2' in column 'y' is not zero"),
                Arguments.of("[{\"t\":0,\"id\":1,\"x\":1},\n{\"t\":", "Line 2: it is not JSON"),
                Arguments.of("[{\"a\":".repeat(40), "levels of nesting"),
                Arguments.of("PK\3\4\0\0,\0,1\n\0,2,3\n", "not a text table"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsNamed(String text, String message) {
        assertThatThrownBy(() -> Inputs.read(text, ""))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "t,id,x | 1,2,3 | 1,2,oops | 1",
                "t,id,x | 1,2,3 | 1,\"2,3 | 1",
                "t,id,x | 1,2,3 | 1,\"2\"x,3 | 1",
                "t,id,x | 1,2,3 | 1,2 | 1",
                "t,s1,s2,s3 | 1,2,3,4 | soon,2,NA,4 | 2",
                "t,s1,s2,s3 | 1,2,3,4 | 1,2,3 | 2",
                "# records | {\"t\":1,\"id\":2,\"x\":3} | {\"t\":1,\"id\":2,\"x | 1",
                "# records | {\"t\":1,\"id\":2,\"x\":3} | {\"t\":1,\"id\":2,\"w\":3} | 1"
            })
    void aDamagedRowIsCountedAndLocatedAndCostsNoOther(String header, String row, String damaged, int lost)
            throws IOException {
        String rows = (row + "\n").repeat(50);
        String top = header.startsWith("#") ? "\n" : header + "\n";
        Inputs read = Inputs.read(top + rows + damaged + "\n" + rows, "");

        assertThat(read.readings()).isEqualTo(Inputs.read(top + rows + rows, "").readings());
        assertThat(read.damage().readings()).isEqualTo(lost);
        assertThat(read.damage().first()).singleElement().asString().startsWith("Line 52: ");
        assertThatThrownBy(() -> Inputs.read(top + rows + damaged + "\n" + rows, "strict = true"))
                .hasMessageStartingWith("Line 52: ");
    }

    @Test
    void damagedInputIsReadOrRefusedButNeverCrashes() throws IOException {
        List<byte[]> samples = new ArrayList<>(FORMS.stream()
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList());
        samples.add(MatricesTest.npy("<f8", false, new int[] {4, 3}, index -> index[0] + 5.0 * index[1]));
        samples.add(MatricesTest.text(MatricesTest.walks(9, 8)).getBytes(StandardCharsets.UTF_8));
        samples.add(Inputs.gzip(samples.get(0)));
        byte[] noise = ",;\t\"\n\r #-.e09x\0{}[]:/\1".getBytes(StandardCharsets.UTF_8);
        ReadOptions options = Inputs.options("");
        int tries = Integer.getInteger("tries", 6000);
        int refused = 0;
        for (int seed = 0; seed < tries; seed++) {
            Random random = new Random(seed);
            byte[] clean = samples.get(seed % samples.size());
            byte[] damaged = Arrays.copyOf(clean, clean.length - random.nextInt(2) * random.nextInt(clean.length));
            for (int edits = random.nextInt(5); edits > 0; edits--) {
                damaged[random.nextInt(damaged.length)] = noise[random.nextInt(noise.length)];
            }
            try {
                Inputs.read(
                                () -> new ByteArrayInputStream(damaged),
                                options.tolerating(random.nextBoolean() ? Damage.Tolerance.ANY : Damage.Tolerance.SOME))
                        .account()
                        .sentences();
            } catch (InputException clear) {
                refused++;
            } catch (IOException | RuntimeException crash) {
                throw new AssertionError("seed " + seed + ": " + new String(damaged, StandardCharsets.UTF_8), crash);
            }
        }
        assertThat(refused).isBetween(tries / 10, tries * 9 / 10);
    }

    @Test
    void aLabelMapMayHaveAHeaderEitherWayRound(@TempDir Path folder) throws IOException {
        for (String text : List.of("a,0.5\n17,2\n", "Position;ID\r\n0,5;a\r\n2;17.0\r\n", "# id label\na  0.5\n17 2")) {
            LabelMap map = LabelMapFile.read(Files.writeString(folder.resolve("map"), text));
            assertThat(map.byId()).isEqualTo(Map.of(Ids.of("a"), 0.5, Ids.of("17"), 2.0));
        }
        assertThatThrownBy(() -> LabelMapFile.read(Files.writeString(folder.resolve("map"), "1,2\n1,3\n")))
                .hasMessageContaining("two labels");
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

        Readings back = Inputs.read(text.toByteArray(), "").batches().get(0);

        assertThat(back.state()).isEqualTo(batch.state());
        assertThat(back.time()).isEqualTo(batch.time());
    }
}
