package graphon.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.protocol.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options by which a command is given any setting. */
final class SettingFlags {
    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    @Option(names = "--config", paramLabel = "FILE", description = "Read settings from a HOCON file.")
    private @Nullable Path config;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any setting, as in paper.kappa1=0.05.")
    private Map<String, String> pairs = new LinkedHashMap<>();

    Config given() {
        return FlagGroups.given(command, pairs);
    }

    Config file() {
        return config == null ? ConfigFactory.empty() : Settings.file(config);
    }
}
