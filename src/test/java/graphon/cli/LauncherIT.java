package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, through the launcher, from another folder. */
class LauncherIT {
    private static final String LAUNCHER =
            Path.of("../bin/graphon").toAbsolutePath().toString();

    @TempDir
    Path folder;

    private Run shell(String script) throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", script, LAUNCHER).directory(folder.toFile());
        int status = builder.redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        return new Run(status, Files.readString(out), Files.readString(err));
    }

    @Test
    void theDemoClosesInOnTheTruth() throws IOException, InterruptedException {
        Run run = shell("\"$0\" demo");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("undetermined", "o truth");
        double[] errors = Pattern.compile("estimated +([\\d.]+)%")
                .matcher(run.out())
                .results()
                .mapToDouble(found -> Double.parseDouble(found.group(1)))
                .toArray();
        assertThat(errors[errors.length - 1]).isLessThan(10).isLessThan(errors[0] / 3);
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
