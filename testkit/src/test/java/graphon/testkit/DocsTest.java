package graphon.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The example project runs the manual's Java, so the two must not part. */
class DocsTest {
    private static String compact(String code) {
        return code.replaceAll("\\s+", "");
    }

    @Test
    void everyPieceOfJavaInTheManualIsInTheExample() throws IOException {
        String example = compact(Files.readString(Path.of("../example/src/main/java/example/ThreeWays.java"))
                + Files.readString(Path.of("../example/src/test/java/example/MonitorTest.java")));
        String manual = Files.readString(Path.of("../docs/library.md")) + Files.readString(Path.of("../README.md"));

        assertThat(Pattern.compile("(?s)```java\n(.*?)```").matcher(manual).results())
                .hasSizeGreaterThanOrEqualTo(4)
                .allSatisfy(block -> assertThat(example).contains(compact(block.group(1))));
    }
}
