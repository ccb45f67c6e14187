package graphon.protocol.formats;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.numerics.intake.Readings;
import graphon.protocol.read.Damage;
import graphon.protocol.read.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The short way for plain lines, held against the general reader, which a quoted cell in every line calls for. */
class PlainRowsTest {
    private static final Set<String> IDS = Set.of("id", "particle");
    private static final List<String> ODD_NUMBERS = List.of(
            "1e-3",
            "-2.5E+2",
            "0.12345678901234567",
            "123456789012345678",
            "-0",
            "007",
            "1.",
            ".5",
            "-.5",
            "+3",
            "",
            "NaN",
            "-",
            "1e",
            "1e999",
            "1e100",
            "1.5e-007",
            "2.5e+",
            "1e5.5",
            "0.00012345678901234567",
            "1.2345678901234567890123",
            "99999999999999999999",
            "-0.000000000000000000e+00",
            "NA",
            "nan",
            "inf",
            "1-2",
            "1.2.3",
            "0x1p3",
            "2d",
            " 4",
            "4 ",
            "1,5",
            "é",
            "#N/A");

    private static String table(long seed, String header, String separator, String lineEnd, boolean quoted) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(header.replace(" ", separator) + lineEnd);
        for (int row = 0; row < 12_000; row++) {
            List<String> cells = new ArrayList<>();
            for (String name : header.split(" ", -1)) {
                String cell = cell(name, row, random);
                cell = row > 400 && random.nextInt(300) == 0 && !name.equals("z") && !IDS.contains(name)
                        ? ODD_NUMBERS.get(random.nextInt(ODD_NUMBERS.size()))
                        : cell;
                cells.add(separator.equals(";") && !name.equals("date") ? cell.replace('.', ',') : cell);
            }
            int id =
                    Stream.of(header.split(" ", -1)).map(IDS::contains).toList().indexOf(true);
            cells.set(id, quoted ? '"' + cells.get(id) + '"' : cells.get(id));
            text.append(row > 400 && random.nextInt(500) == 0 ? "# 1" + separator + "2" + lineEnd + lineEnd : "");
            text.append(String.join(separator, cells)).append(row < 11_999 ? lineEnd : "");
        }
        return text.toString();
    }

    private static String cell(String name, int row, Random random) {
        int step = row / 50;
        return switch (name) {
            case "t" -> Double.toString(step / 8.0);
            case "date" ->
                LocalDateTime.of(2024, 10, 27, 0, 0, 30).plusMinutes(step).toString();
            case "id" -> Integer.toString(row % 50);
            case "particle" -> String.format(Locale.ROOT, "%.18e", (double) (row % 50));
            case "value" ->
                String.format(
                        Locale.ROOT, random.nextBoolean() ? "%.18e" : "%.17g", new BigDecimal(random.nextGaussian()));
            case "sparse" ->
                random.nextInt(150) == 0 ? List.of("", "NA", "NaN").get(random.nextInt(3)) : cell("x", row, random);
            case "depth" -> Double.toString(row % 50 / 4.0);
            case "run" -> "r" + row / 5000;
            case "note" -> "ok";
            case "z" -> "0.0";
            default -> String.format(Locale.ROOT, "%." + random.nextInt(1, 9) + "f", 100 * random.nextGaussian());
        };
    }

    /** As a pipe may give them. */
    private static InputStream inDribs(String text) {
        Random random = new Random(1);
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, 1 + random.nextInt(3000)));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "t id x|,|LF",
                "t id x|;|CRLF",
                "note x id t|TAB|CR",
                "t id depth x y|,|CRLF",
                "run t id x y z|,|LF",
                "date id x|,|LF",
                "t id x note|SPACE|LF",
                "t particle value|SPACE|LF",
                "t id value|;|LF",
                "date id sparse|,|CRLF",
                "t id depth sparse|TAB|LF"
            })
    void plainLinesReadAsAnyOthers(String header, String separator, String lineEnd) throws IOException {
        String between = separator.replace("TAB", "\t").replace("SPACE", " ");
        String end = lineEnd.replace("CR", "\r").replace("LF", "\n");
        ReadOptions options =
                Inputs.options("batch-size = 1000, timezone = Europe/Oslo").tolerating(Damage.Tolerance.ANY);

        Inputs plain = Inputs.read(() -> inDribs(table(7, header, between, end, false)), options);
        Inputs general = Inputs.read(() -> inDribs(table(7, header, between, end, true)), options);

        assertThat(plain.readings()).hasSizeGreaterThan(11_800).isEqualTo(general.readings());
        assertThat(plain.batches().stream().map(Readings::run).distinct().toList())
                .isEqualTo(
                        general.batches().stream().map(Readings::run).distinct().toList());
        assertThat(plain.damage().readings())
                .isPositive()
                .isEqualTo(general.damage().readings());
        assertThat(plain.damage().first())
                .hasToString(general.damage().first().toString().replace("\"", ""));
    }

    /** Each stretch of lines has its own fixed formats, of up to 17 digits, and now and then a cell that breaks them. */
    private static String fixedTable(long seed, String separator, String lineEnd, boolean quoted) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(String.join(separator, "t", "id", "x", "y") + lineEnd);
        int[] digits = new int[4];
        for (int row = 0; row < 30_000; row++) {
            if (row % 150 == 0) {
                Arrays.setAll(digits, k -> random.nextInt(k % 2, 9 + k % 2));
            }
            String[] cells = {
                String.format(Locale.ROOT, "%." + digits[0] + "f", 1000.0 * (row / 60 - 40)),
                quoted ? "\"" + (95 + row % 60) + '"' : "" + (95 + row % 60),
                fixed(random, digits[1], digits[2], true),
                fixed(random, digits[3], digits[0], row > 9000)
            };
            if (row > 400 && random.nextInt(70) == 0) {
                char[] spoilt = cells[2].toCharArray();
                spoilt[random.nextInt(spoilt.length)] = "/:.-e 7é".charAt(random.nextInt(8));
                cells[2] =
                        random.nextBoolean() ? new String(spoilt) : ODD_NUMBERS.get(random.nextInt(ODD_NUMBERS.size()));
            }
            String line = String.join(separator, cells);
            text.append(separator.equals(";") ? line.replace('.', ',') : line)
                    .append(row > 400 && random.nextInt(900) == 0 ? "\n" : lineEnd);
        }
        return text.toString();
    }

    private static String fixed(Random random, int whole, int decimals, boolean signed) {
        StringBuilder number = new StringBuilder(signed && random.nextBoolean() ? "-" : "");
        random.ints(whole + decimals, 0, 10).forEach(number::append);
        return (decimals == 0 ? number : number.insert(number.length() - decimals, '.')).toString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1|,|LF", "2|,|CRLF", "3|;|LF", "4|;|CRLF"})
    void linesOfOneFormatReadAsAnyOthers(long seed, String separator, String lineEnd) throws IOException {
        String end = lineEnd.replace("CR", "\r").replace("LF", "\n");
        ReadOptions options = Inputs.options("batch-size = 1000").tolerating(Damage.Tolerance.ANY);

        Inputs plain = Inputs.read(() -> inDribs(fixedTable(seed, separator, end, false)), options);
        Inputs general = Inputs.read(() -> inDribs(fixedTable(seed, separator, end, true)), options);

        assertThat(plain.readings()).hasSizeGreaterThan(29_500).isEqualTo(general.readings());
        assertThat(plain.damage().readings())
                .isPositive()
                .isEqualTo(general.damage().readings());
        assertThat(plain.damage().first())
                .hasToString(general.damage().first().toString().replace("\"", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aFaultFarDownIsLocated(String lineEnd) throws IOException {
        String text = IntStream.range(0, 60_000)
                .mapToObj(row -> row / 10 + "," + row % 10 + "," + (row == 54_321 ? "oops" : row % 7 + ".5"))
                .collect(Collectors.joining(lineEnd, "t,id,x" + lineEnd, lineEnd));

        Inputs read = Inputs.read(() -> inDribs(text), Inputs.options("batch-size = 1000"));

        assertThat(read.readings()).hasSize(59_999);
        assertThat(read.damage().first()).singleElement().asString().startsWith("Line 54323:");
    }
}
