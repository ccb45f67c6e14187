package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CommandsTest {
    private static final String TABLE = Run.of("simulate", "sensors", "--particles", "20", "--steps", "3000")
            .out();

    @TempDir
    Path folder;

    private static double[] graphon(Run run) throws IOException {
        return Run.numbers(run.json().at("/graphon/value"));
    }

    private static String withRows(UnaryOperator<Stream<String>> change) {
        return "t,id,x\n" + change.apply(TABLE.lines().skip(1)).collect(Collectors.joining("\n"));
    }

    private static double cell(String row, int column) {
        return Double.parseDouble(row.split(",", -1)[column]);
    }

    @Test
    void aSimulatedFileIsEstimatedWithEveryPromisedField() throws IOException {
        Path file = folder.resolve("run.csv");
        assertThat(Run.of("simulate", "sensors", "--particles", "20", "--steps", "3000", "--out", file.toString())
                        .status())
                .isZero();
        assertThat(file).hasContent(TABLE);

        JsonNode json = Run.of(
                        "estimate", file.toString(), "--json", "--at", "60,10,0.2", "--g0", "2", "--truth", "sensors")
                .json();

        assertThat(json.at("/status").asString()).isEqualTo("estimated");
        assertThat(json.at("/particles").asInt()).isEqualTo(20);
        assertThat(json.at("/readings/accepted").asInt()).isEqualTo(60_020);
        assertThat(Run.numbers(json.at("/graphon/lag")))
                .containsExactly(IntStream.range(1, 20).asDoubleStream().toArray(), within(1e-9));
        assertThat(json.at("/graphon/value/0").asDouble()).isEqualTo(2);
        assertThat(json.at("/graphon/lower/5").asDouble())
                .isLessThan(json.at("/graphon/upper/5").asDouble());
        assertThat(json.at("/force/value/0").asDouble()).isPositive();
        assertThat(json.at("/points/0/density").asDouble()).isBetween(0.3, 2.5);
        assertThat(json.at("/points/0/drift/0").asDouble()).isNegative();
        assertThat(json.at("/sigmaSquared").asDouble()).isCloseTo(0.25, withinPercentage(5));
        assertThat(json.at("/bandwidths/drift/time").asDouble()).isPositive();
        assertThat(json.at("/truth/graphonError").asDouble()).isBetween(1e-6, 0.4);
    }

    @Test
    void theSummarySaysHowTheTableWasReadAndPlotsG() {
        Run run = Run.piping(TABLE, "estimate", "-");

        assertThat(run.out())
                .contains(
                        "a long table, with commas",
                        "label: the number in 'id'",
                        "60,020 accepted, from 20 particles",
                        "* g   : 95% band",
                        "restoring");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void rowsInAnyOrderOrTwiceGiveTheSameEstimate() throws IOException {
        double[] expected = graphon(Run.piping(TABLE, "estimate", "-", "--json"));
        Run byId = Run.piping(
                withRows(rows -> rows.sorted(Comparator.comparingDouble(row -> cell(row, 1)))),
                "estimate",
                "-",
                "--json");
        Run twice = Run.piping(TABLE + TABLE, "estimate", "-", "--json");

        assertThat(graphon(byId)).containsExactly(expected, within(1e-6));
        assertThat(graphon(twice)).containsExactly(expected, within(0.01));
        assertThat(twice.json().at("/readings/duplicate").asInt()).isEqualTo(60_020);
    }

    @Test
    void aLabelThatTurnsUpLateIsNotLost() throws IOException {
        String table = withRows(rows -> rows.filter(row -> cell(row, 1) < 19 || cell(row, 0) >= 20));

        JsonNode json = Run.piping(table, "estimate", "-", "--json").json();

        assertThat(json.at("/readings/accepted").asInt()).isEqualTo(60_020 - 500);
        assertThat(json.at("/labels/length").asDouble()).isEqualTo(19);
    }

    @Test
    void aGivenLatenessCountsLateRowsInsteadOfSorting() throws IOException {
        JsonNode json = Run.piping(TABLE + "1.01,3,0.5\n", "estimate", "-", "--json", "--lateness", "1")
                .json();

        assertThat(json.at("/readings/late").asInt()).isEqualTo(1);
    }

    @Test
    void aFittedSystemCanBeRunAndFoundAgain() throws IOException {
        Run first = Run.piping(TABLE, "estimate", "-", "--json");
        Path fitted = Files.writeString(folder.resolve("estimate.json"), first.out());

        Run again = Run.piping(
                Run.of("simulate", "--like", fitted.toString(), "--steps", "12000")
                        .out(),
                "estimate",
                "-",
                "--json");

        assertThat(graphon(again)).containsExactly(graphon(first), within(0.2));
        for (String figure : List.of("/strength/value", "/sigmaSquared")) {
            assertThat(again.json().at(figure).asDouble())
                    .isPositive()
                    .isCloseTo(first.json().at(figure).asDouble(), withinPercentage(15));
        }
    }

    @Test
    void aGeneralGraphonIsASquareTable() throws IOException {
        String table = Run.of(
                        "simulate",
                        "sensors",
                        "--particles",
                        "16",
                        "--steps",
                        "5000",
                        "--set",
                        "G=((u<0.5)+(v<0.5)-1)^2")
                .out();

        JsonNode graphon = Run.piping(table, "estimate", "-", "--json").json().get("graphon");

        assertThat(Run.numbers(graphon.get("label")))
                .containsExactly(IntStream.range(0, 16).asDoubleStream().toArray(), within(1e-9));
        assertThat(graphon.at("/value/2/5").asDouble()).isCloseTo(1, within(0.25));
        assertThat(graphon.at("/upper/2/12").asDouble(9)).isLessThan(0.3);
        assertThat(Run.piping(table, "estimate", "-").out()).contains("G by label");
    }

    @Test
    void thePapersMethodHasNoBandAndNoForce() throws IOException {
        String table = Run.of("simulate", "ring", "--steps", "100").out();

        JsonNode json = Run.piping(
                        table, "estimate", "-", "--json", "--topology", "ring", "--method", "paper", "--truth", "ring")
                .json();

        assertThat(json.at("/truth/graphonError").asDouble()).isBetween(0.01, 0.81);
        assertThat(json.has("force") || json.get("graphon").has("lower")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`` | is empty",
                "t,id,x;0,1,1;1,1,2;2,1,1 | one particle",
                "t,id,x;0,1,1;0,2,2 | one time",
                "t,id,x;0,1,1;0,2,2;1,1,1;1,2,2 | constant",
                "t,id,x;0,1,1;0,2,two | Line 3: 'two'",
                "t,id,x;0,1,;0,2, | no readings",
                "t,id,x;0,1,1;0,2,2;0,1,3;1,1,2 | has two states at time 0: 1 and 3",
                "t,id,label,x;0,1,0,1;0,2,1,2;1,1,0.5,2;1,2,1,1 | label must stay the same"
            })
    void badInputIsNamedWithStatusTwo(String rows, String message) {
        Run run = Run.piping(rows.replace(';', '\n'), "estimate", "-");

        assertThat(run.err()).contains(message).hasLineCount(1);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "estimate nowhere.csv | no such file: nowhere.csv",
                "estimate - --topolgy ring | --topology",
                "simulate lien | The presets are",
                "simulate line --set F=-x | variables are z",
                "simulate line --particles 0 | particles must be"
            })
    void badUsageIsNamedWithStatusTwo(String arguments, String message) {
        Run run = Run.of(arguments.split(" ", -1));

        assertThat(run.err()).contains(message);
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void aSimulationThatFailsLeavesTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("old.csv"), "kept");

        assertThat(Run.of("simulate", "sensors", "--set", "V=100*x^3", "--out", file.toString())
                        .status())
                .isEqualTo(2);

        assertThat(folder.toFile().list()).containsExactly("old.csv");
        assertThat(file).hasContent("kept");
    }
}
