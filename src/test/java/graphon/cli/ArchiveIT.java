package graphon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive as a user has it: unpacked under a path with spaces, with no Maven and no home folder to write to. */
class ArchiveIT {
    @TempDir
    Path folder;

    @Test
    void itRunsWhereverItIsUnpacked() throws IOException, InterruptedException {
        Path archive = Path.of("../target/graphon-stream-" + Version.number() + ".tar.gz");
        assumeTrue(
                Files.exists(archive) || System.getenv("GRAPHON_NO_SKIPS") != null, "a quick build makes no archive");

        Run run = Run.shell(folder, """
                set -e
                mkdir 'my tools' && tar -xzf "$0" -C 'my tools' --strip-components 1 && ln -s "$PWD/my tools/bin/graphon" g
                find 'my tools' | sort >before
                export XDG_CACHE_HOME=/dev/null/cache
                ./g simulate sensors --particles 12 --steps 3000 | ./g estimate - --json
                find 'my tools' | sort | cmp - before
                bash -c 'source "my tools/completion/graphon.bash" && complete -p graphon' >/dev/null
                """, archive.toAbsolutePath().toString());

        assertThat(run.err()).isEmpty();
        assertThat(run.json().at("/readings/accepted").asInt()).isEqualTo(12 * 3001);
        assertThat(folder.resolve("my tools/completion/graphon.bash")).content().contains("estimate", "--topology");
        assertThat(folder.resolve("my tools/bin/graphon.cmd")).content().contains("\r\n");
    }
}
