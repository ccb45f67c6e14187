package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    /** Java passes over a name that it does not know, and the product would only be slower. */
    @Test
    void everyMethodToBeInlinedExists() throws IOException, ClassNotFoundException {
        List<MatchResult> named = Pattern.compile("=inline,(\\S+)::(\\S+)")
                .matcher(Files.readString(Path.of("../conf/jvm.options")))
                .results()
                .toList();
        assertThat(named).isNotEmpty();
        for (MatchResult method : named) {
            assertThat(Class.forName(method.group(1)).getDeclaredMethods())
                    .extracting(Method::getName)
                    .contains(method.group(2));
        }
    }
}
