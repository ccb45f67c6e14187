package graphon.cli;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code graphon completion}. */
@Command(
        name = "completion",
        description = "Prints a script that completes commands and flags in bash and zsh.",
        footer = {"", "Example:", "  source <(graphon completion)"})
final class CompletionCommand implements Callable<Integer> {
    private final Console console;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    CompletionCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        console.out()
                .print(AutoComplete.bash(
                        "graphon", Objects.requireNonNull(spec).root().commandLine()));
        console.finish();
        return 0;
    }
}
