package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The packaged jar, through the launcher, from another folder. */
class LauncherIT {
    private static final String LAUNCHER =
            Path.of("../bin/graphon").toAbsolutePath().toString();

    @TempDir
    Path folder;

    private Run shell(String script) throws IOException, InterruptedException {
        return Run.shell(folder, script, LAUNCHER);
    }

    @Test
    void theDemoClosesInOnTheTruth() throws IOException, InterruptedException {
        Run run = shell("\"$0\" demo");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("undetermined", "o truth");
        assertThat(folder.resolve("graphon-demo/report.html")).content().contains("The coupling is estimated");
        double[] errors = Pattern.compile("estimated +([\\d.]+)%")
                .matcher(run.out())
                .results()
                .mapToDouble(found -> Double.parseDouble(found.group(1)))
                .toArray();
        assertThat(errors[errors.length - 1]).isLessThan(10).isLessThan(errors[0] / 3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "head -c 100000000 /dev/zero | tr '\\0' 1",
                "{ \"$0\" simulate sensors --steps 300; head -c 100000000 /dev/zero | tr '\\0' 1; }",
                "{ seq -s , 1000000; seq -s , 1000000; }",
                "{ printf '{\"t\": ['; yes 1, | tr -d '\\n'; }",
                "yes 1 | tr -d '\\n' | gzip -1",
                "{ \"$0\" simulate sensors --steps 300; yes 1, | tr -d '\\n'; } | gzip -1"
            })
    void aLineOrRowWithoutEndIsRefusedInASmallHeap(String input) throws IOException, InterruptedException {
        Run run = shell(input + " 2>/dev/null | JAVA_OPTS=-Xmx256m \"$0\" estimate -");

        assertThat(run.err()).contains("past the limit of");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void theCacheForQuickStartsIsOneThatJavaAccepts() throws IOException, InterruptedException {
        Run run = shell("JAVA_OPTS=-XX:AOTMode=on \"$0\" --version");

        assertThat(run.status()).as(run.err()).isZero();
    }

    /** With no collections of old objects this record takes a heap of over 700 MB. */
    @Test
    void withNoLimitGivenTheHeapDoesNotFillWithGarbage() throws IOException, InterruptedException {
        Run run = shell(
                "\"$0\" simulate sensors --particles 64 --steps 40000 | JAVA_OPTS=-Xlog:gc:file=gc.log \"$0\" estimate -");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(Pattern.compile("\\((\\d+)M\\)")
                        .matcher(Files.readString(folder.resolve("gc.log")))
                        .results()
                        .map(size -> Integer.parseInt(size.group(1))))
                .isNotEmpty()
                .allMatch(megabytes -> megabytes < 500);
    }

    @Test
    void fortyMillionReadingsPassInA256MegabyteHeap() throws IOException, InterruptedException {
        JsonNode json = shell(
                        "\"$0\" simulate line --particles 200000 | JAVA_OPTS=-Xmx256m \"$0\" estimate - --json --truth line")
                .json();

        assertThat(json.at("/readings/accepted").asLong()).isEqualTo(40_200_000);
        assertThat(json.at("/truth/graphonError").asDouble()).isBetween(1e-6, 0.03);
    }
}
