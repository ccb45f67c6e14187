package graphon.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import graphon.feeds.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL server of its own on loopback. It will not run as root, who starts it as the user postgres. */
final class Database implements AutoCloseable {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path folder;
    private final Path programs;
    private final int port = Broker.freePort();

    Database(Path parent) throws IOException, InterruptedException {
        Path debian = Path.of("/usr/lib/postgresql");
        try (Stream<Path> versions = Files.isDirectory(debian) ? Files.list(debian) : Stream.empty()) {
            Optional<Path> found = Stream.concat(
                            versions.map(version -> version.resolve("bin")),
                            Stream.of(System.getenv("PATH").split(":", -1)).map(Path::of))
                    .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                    .findFirst();
            assumeTrue(found.isPresent() || System.getenv("GRAPHON_NO_SKIPS") != null, "PostgreSQL is not installed");
            programs = found.orElseThrow();
        }
        folder = Files.createDirectory(parent.resolve("postgres"));
        if (ROOT) {
            assertThat(parent.toFile().setExecutable(true, false)).isTrue();
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        run("initdb", "--no-sync", "--auth=trust", "--username=graphon");
        start();
    }

    String url() {
        return "postgresql://127.0.0.1:" + port + "/postgres?user=graphon";
    }

    void start() throws IOException, InterruptedException {
        run("pg_ctl", "start", "--log=log", "--options=-h 127.0.0.1 -k '' -p " + port);
    }

    void crash() throws IOException, InterruptedException {
        run("pg_ctl", "stop", "--mode=immediate");
    }

    @Override
    public void close() throws IOException {
        try {
            crash();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(ROOT ? List.of("/usr/sbin/runuser", "-u", "postgres", "--") : List.of());
        command.addAll(List.of(programs.resolve(program).toString(), "--pgdata=data"));
        command.addAll(List.of(arguments));
        Path output = folder.resolveSibling("postgres.log");
        int status = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start()
                .waitFor();
        assertThat(status).as(Files.readString(output)).isZero();
    }
}
