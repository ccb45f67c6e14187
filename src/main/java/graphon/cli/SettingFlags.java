package graphon.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Flags that are settings: {@code --name value} means {@code name = value}. */
final class SettingFlags {
    private SettingFlags() {}

    /** One flag, with its help. */
    record Flag(String name, String label, String help) {}

    static void addGroup(CommandSpec command, String heading, Flag... flags) {
        CommandLine.Model.ArgGroupSpec.Builder group = CommandLine.Model.ArgGroupSpec.builder()
                .heading("%n" + heading + ":%n")
                .exclusive(false)
                .validate(false);
        for (Flag flag : flags) {
            group.addArg(OptionSpec.builder("--" + flag.name)
                    .paramLabel(flag.label)
                    .description(flag.help)
                    .type(flag.name.equals("at") ? List.class : String.class)
                    .auxiliaryTypes(String.class)
                    .order(command.options().size() + group.args().size())
                    .build());
        }
        command.addArgGroup(group.build());
    }

    /** The flags that were given, over the {@code --set} pairs. */
    static Config given(CommandSpec command, Map<String, String> pairs) {
        Map<String, Object> values = new LinkedHashMap<>(pairs);
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            if (option.group() != null) {
                values.put(option.longestName().substring(2), option.getValue());
            }
        }
        try {
            return ConfigFactory.parseMap(values, "the command line");
        } catch (ConfigException e) {
            throw new InputException("Cannot use the settings " + pairs + ": " + e.getMessage(), e);
        }
    }
}
