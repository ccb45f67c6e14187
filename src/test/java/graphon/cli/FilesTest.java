package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** From files in their various forms to the estimate and the report. */
class FilesTest {
    private static final int PARTICLES = 12;
    private static final String TABLE = simulate(1);
    private static final List<String[]> ROWS =
            TABLE.lines().skip(1).map(row -> row.split(",", -1)).toList();
    private static final Run CLEAN = Run.piping(TABLE, "estimate", "-", "--json");

    @TempDir
    Path folder;

    private static String simulate(int seed) {
        return Run.of(
                        "simulate",
                        "sensors",
                        "--particles",
                        "" + PARTICLES,
                        "--steps",
                        "2500",
                        "--seed",
                        "" + seed,
                        "--set",
                        "g=exp(-lag/0.2)",
                        "--set",
                        "dt=0.02")
                .out();
    }

    private static double[] graphon(Run run) throws IOException {
        return Run.numbers(run.json().at("/graphon/value"));
    }

    private static String tall(String header, Function<String[], String> row) {
        return ROWS.stream().map(row).collect(Collectors.joining("\n", header, "\n"));
    }

    private static String wide(
            String header, IntFunction<String> start, Function<String[], String> cell, String between) {
        return IntStream.range(0, ROWS.size() / PARTICLES)
                .mapToObj(k -> ROWS.subList(k * PARTICLES, (k + 1) * PARTICLES).stream()
                        .map(cell)
                        .collect(Collectors.joining(between, start.apply(k), "\n")))
                .collect(Collectors.joining("", header, ""));
    }

    private static String names(String first, IntFunction<String> name, String between) {
        return IntStream.range(0, PARTICLES).mapToObj(name).collect(Collectors.joining(between, first + between, "\n"));
    }

    static Stream<Arguments> forms() {
        List<String[]> shuffled = new ArrayList<>(ROWS);
        Collections.shuffle(shuffled, new Random(1));
        Instant start = Instant.parse("2024-10-05T00:00:00Z");
        IntFunction<String> local = k -> java.time.format.DateTimeFormatter.ofPattern("dd/MM/yyyy HH:mm")
                .format(start.plusSeconds(1800L * k).atZone(ZoneId.of("Europe/Berlin")));
        IntFunction<String> frame = step -> "ITEM: TIMESTEP\n" + step
                + "\nITEM: NUMBER OF ATOMS\n12\nITEM: BOX BOUNDS pp pp pp\n-9 9\n-1 1\n-1 1\nITEM: ATOMS id type x y z\n";
        return Stream.of(
                Arguments.of(
                        "shuffled",
                        shuffled.stream()
                                .map(row -> String.join(",", row))
                                .collect(Collectors.joining("\n", "t,id,x\n", "")),
                        ""),
                Arguments.of(
                        "local times",
                        wide(
                                names("Zeit", k -> "T_" + 30 * k + "cm", ";"),
                                k -> local.apply(k) + ";",
                                row -> row[2].replace('.', ','),
                                ";"),
                        "--timezone Europe/Berlin"),
                Arguments.of(
                        "months and years",
                        wide(
                                names("ms", k -> k % 2 == 0 ? k / 2 + "Y" : 6 * k + "M", ","),
                                k -> 1_700_000_000_000L + 40L * k + ",",
                                row -> row[2],
                                ","),
                        ""),
                Arguments.of("matrix", wide("", k -> "", row -> row[2], " "), "--dt 0.02"),
                Arguments.of(
                        "JSON Lines",
                        tall(
                                "",
                                row -> "{\"time\":%s,\"tags\":{\"sensor\":\"s%s\"},\"value\":%s}"
                                        .formatted((Object[]) row)),
                        ""),
                Arguments.of(
                        "LAMMPS",
                        wide(
                                "",
                                k -> frame.apply(100 * k),
                                row -> (Integer.parseInt(row[1]) + 1) + " 1 " + row[2] + " 0 0",
                                "\n"),
                        "--dt 0.0002"),
                Arguments.of(
                        "mapped ids",
                        tall("t,id,x\n", row -> row[0] + "," + Integer.parseInt(row[1]) * 5 % PARTICLES + "," + row[2]),
                        "--label-map MAP"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("forms")
    void oneSystemInEveryFormGivesOneGraphon(String form, String text, String flags) throws IOException {
        Path map = Files.writeString(
                folder.resolve("map.csv"),
                IntStream.range(0, PARTICLES)
                        .mapToObj(k -> k * 5 % PARTICLES + "," + k + "\n")
                        .collect(Collectors.joining()));
        Run run = Run.piping(
                text,
                Stream.of(("estimate - --json " + flags).strip().split(" ", -1))
                        .map(word -> word.replace("MAP", map.toString()))
                        .toArray(String[]::new));

        assertThat(graphon(run)).as(form).containsExactly(graphon(CLEAN), within(0.001));
        assertThat(run.json().at("/readings/accepted").asInt()).isEqualTo(ROWS.size());
    }

    @Test
    void runsArePooledAlikeFromFilesAndFromAColumn() throws IOException {
        List<String> runs = List.of(TABLE, simulate(2), simulate(3));
        List<String> arguments = new ArrayList<>(List.of("estimate", "--json"));
        List<String> rows = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            arguments.add(Files.writeString(folder.resolve(run + ".csv"), runs.get(run))
                    .toString());
            runs.get(run).lines().skip(1).map(("r" + run + ",")::concat).forEach(rows::add);
        }
        rows.sort(Comparator.comparingDouble(row -> Double.parseDouble(row.split(",", -1)[1])));
        Run files = Run.of(arguments.toArray(String[]::new));
        JsonNode pooled = files.json();

        assertThat(graphon(Run.piping("run,t,id,x\n" + String.join("\n", rows), "estimate", "-", "--json")))
                .containsExactly(graphon(files), within(1e-6));
        assertThat(List.of(
                        pooled.at("/runs").asInt(),
                        pooled.at("/particles").asInt(),
                        pooled.at("/readings/accepted").asInt()))
                .containsExactly(3, PARTICLES, 3 * ROWS.size());
        assertThat(pooled.at("/strength/value").asDouble())
                .isCloseTo(CLEAN.json().at("/strength/value").asDouble(), withinPercentage(25));
        assertThat(width(pooled)).isLessThan(0.8 * width(CLEAN.json()));
    }

    private static double width(JsonNode json) {
        return json.at("/strength/upper").asDouble()
                - json.at("/strength/lower").asDouble();
    }

    @Test
    void savedSumsGoOnWithTheNextFileAndOverlappingRowsCountOnce() throws IOException {
        Function<List<String[]>, String> table = rows ->
                rows.stream().map(row -> String.join(",", row)).collect(Collectors.joining("\n", "t,id,x\n", ""));
        String sums = folder.resolve("sums").toString();
        assertThat(Run.piping(table.apply(ROWS.subList(0, 12_345)), "estimate", "-", "--save", sums)
                        .status())
                .isZero();
        List<String[]> newestFirst = new ArrayList<>(ROWS.subList(10_000, ROWS.size()));
        Collections.reverse(newestFirst);

        for (List<String[]> sequel : List.of(ROWS, newestFirst)) {
            Run resumed = Run.piping(table.apply(sequel), "estimate", "-", "--json", "--resume", sums);
            assertThat(resumed.json().at("/readings/accepted").asInt()).isEqualTo(ROWS.size());
            assertThat(graphon(resumed)).containsExactly(graphon(CLEAN), within(1e-9));
        }
        assertThat(Run.piping(simulate(2), "estimate", "-", "--resume", sums, "--save", sums)
                        .err())
                .contains("no sequel");
        assertThat(Run.piping(TABLE, "estimate", "-", "--resume", sums, "--topology", "ring")
                        .err())
                .contains("made with --topology line");
        assertThat(Run.piping(TABLE, "estimate", "-", "--save", "pom.xml").err())
                .contains("holds no saved sums");
        byte[] bytes = Files.readAllBytes(Path.of(sums));
        bytes[bytes.length / 2] ^= 1;
        Files.write(Path.of(sums), bytes);
        assertThat(Run.piping(TABLE, "estimate", "-", "--resume", sums).err()).contains("is damaged");
    }

    @Test
    void aDamagedRowIsCountedUnlessStrict() throws IOException {
        String text = TABLE + "50.02,3,0.2?\n";
        JsonNode json = Run.piping(text, "estimate", "-", "--json").json();

        assertThat(json.at("/readings/rejected").asInt()).isEqualTo(1);
        assertThat(json.at("/input/damaged/0").asString()).startsWith("Line 30014: '0.2?'");
        assertThat(Run.piping(text, "estimate", "-", "--strict"))
                .extracting(Run::status, Run::out)
                .containsExactly(2, "");
    }

    @Test
    void twoStatesAtOneTimeAreRefusedUnlessTheFirstIsToBeKept() throws IOException {
        String text = TABLE + "1,3,7.5\n";

        assertThat(Run.piping(text, "estimate", "-").err())
                .contains("label 3 has two states at time 1:", "and 7.5", "--run", "--conflicts first");
        assertThat(graphon(Run.piping(text, "estimate", "-", "--json", "--conflicts", "first")))
                .containsExactly(graphon(CLEAN), within(1e-6));
    }

    @Test
    void aSpanOfTimeIsExactInAFile() throws IOException {
        JsonNode json = Run.piping(TABLE, "estimate", "-", "--json", "--from", "10", "--to", "40")
                .json();

        assertThat(List.of(json.at("/span/from").asDouble(), json.at("/span/to").asDouble()))
                .containsExactly(10.0, 40.0);
        assertThat(json.at("/notes").toString()).contains("12,000 readings were outside the span");
    }

    @Test
    void theFolderHoldsTidyTablesAndFiguresOfThisEstimateAlone() throws Exception {
        JsonNode json = Run.piping(TABLE, "estimate", "-", "--json", "--out", folder.toString())
                .json();

        assertThat(new ObjectMapper().readTree(folder.resolve("estimate.json").toFile()))
                .isEqualTo(json);
        assertThat(Files.readAllLines(folder.resolve("graphon.csv")))
                .hasSize(PARTICLES)
                .startsWith(
                        "lag,value,lower,upper",
                        Stream.of("lag", "value", "lower", "upper")
                                .map(key -> json.at("/graphon/" + key + "/0").asString())
                                .collect(Collectors.joining(",")));
        assertThat(Files.readAllLines(folder.resolve("drift.csv")))
                .hasSize(1 + 9 * 33 * 41)
                .allMatch(row -> row.split(",", -1).length == 4);
        for (String figure : List.of("graphon", "matrix", "force", "diffusion", "density", "drift")) {
            assertThat(javax.xml.parsers.DocumentBuilderFactory.newInstance()
                            .newDocumentBuilder()
                            .parse(folder.resolve(figure + ".svg").toFile())
                            .getElementsByTagName("text")
                            .getLength())
                    .isGreaterThan(5);
        }

        Run.piping(TABLE, "estimate", "-", "--to", "0.2", "--out", folder.toString());
        assertThat(folder.resolve("graphon.svg")).doesNotExist();
        assertThat(folder.resolve("graphon.csv")).hasContent("lag,value,lower,upper");
        assertThat(Run.of("estimate", folder.resolve("drift.csv").toString(), "--out", folder.toString())
                        .err())
                .contains("would overwrite the input");
    }

    @Test
    void theReportOpensInABrowserAloneAndShowsUsersTextAsText() throws IOException {
        Path file = Files.writeString(
                folder.resolve("<img src=x>.csv"),
                tall("t,id,<script>alert(1)</script>,=1+1\n", row -> String.join(",", row) + ",a"));
        Path out = folder.resolve("out");
        assertThat(Run.of("estimate", file.toString(), "--out", out.toString()).status())
                .isZero();
        assertThat(Stream.of(out.toFile().listFiles())
                        .filter(each -> each.getName().endsWith(".csv")))
                .hasSize(6)
                .allSatisfy(table -> assertThat(table).content().doesNotContain("=", "<"));

        try (Browser browser = Browser.start()) {
            String address = out.resolve("report.html").toUri().toString();
            browser.driver().get(address);
            browser.driver().findElement(By.id("frame")).sendKeys(Keys.HOME);

            assertThat(browser.driver().findElement(By.tagName("body")).getText())
                    .startsWith("<img src=x>.csv\nThe coupling is estimated")
                    .contains("'<script>alert(1)</script>'", "'=1+1'", "density at 0\n");
            assertThat(browser.driver().findElements(By.cssSelector("#graphon .band, #matrix svg, #force .curve")))
                    .allMatch(WebElement::isDisplayed)
                    .hasSizeGreaterThan(2);
            assertThat(browser.errors()).isEmpty();
            assertThat(browser.requests()).containsExactly(address);
        }
    }
}
