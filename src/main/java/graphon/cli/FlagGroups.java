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
final class FlagGroups {
    private FlagGroups() {}

    /** One flag, with its help. One with no label takes no value. */
    record Flag(String name, String label, String help) {}

    /** Those that files and live systems share. */
    static void addForSystems(CommandSpec command) {
        add(
                command,
                "The model",
                new Flag("topology", "line|ring", "Where the labels lie. Default: line."),
                new Flag("ring-length", "L", "Once round the ring. Default: the range plus one spacing."),
                new Flag("state-period", "P", "The state wraps, as a phase does."),
                new Flag(
                        "graphon", "FORM", "lag, directed or general. Default: lag, unless the data call for another."),
                new Flag("force", "FORMULA", "A known F, in z. g then comes out in absolute size."),
                new Flag("method", "weighted|paper", "Default: weighted. The paper's (2.5) is far less accurate."),
                new Flag("g0", "G", "g's value at the smallest lag. Default: 1."));
        add(
                command,
                "The question",
                new Flag("from", "T", "Only the time from here."),
                new Flag("to", "T", "Only the time up to here."),
                new Flag("window", "D", "Only so much at the end, as in 7d."),
                new Flag("at", "T,LABEL,X", "Give the density and drift at this point. Repeatable."),
                new Flag("bandwidth", "HT,HU,HX", "Kernel half-widths. Default: chosen from the data."),
                new Flag("truth", "SYSTEM", "Draw a preset or system file beside the estimate."));
        add(
                command,
                "Columns or JSON paths, where their names do not tell",
                new Flag("time", "C", "The time."),
                new Flag("id", "C", "The particle."),
                new Flag("label", "C", "Its fixed position. Default: the number in the id."),
                new Flag("state", "C[,C...]", "Its state, of up to three dimensions."),
                new Flag("run", "C", "Tells independent repeats apart."),
                new Flag("columns", "GLOB", "A wide table's sensors."));
        add(
                command,
                "Labels and times",
                new Flag("label-map", "FILE", "A table of ids and their labels."),
                new Flag("label-range", "A,B", "Reject labels outside this range."),
                new Flag("rows", "times|particles", "What a matrix's rows are."),
                new Flag("dt", "D", "The step between rows or frame numbers."),
                new Flag("time-unit", "U", "Of numeric times: ns, us, ms, s, min, h, d or none."),
                new Flag("timezone", "Z", "Of local times, as in Europe/Berlin. Default: UTC."),
                new Flag("date-order", "dmy|mdy|ymd", "Of dates such as 03/04/24."),
                new Flag("lateness", "D", "Leave out readings later than this. Default: sort a file; 2.5 steps live."),
                new Flag("max-gap", "D", "A longer gap breaks a path. Default: 4.5 sampling steps."));
    }

    static void addForFiles(CommandSpec command) {
        add(
                command,
                "Faults in a file",
                new Flag("strict", "", "Stop at a damaged row, instead of counting it."),
                new Flag("conflicts", "refuse|first", "Two states for one particle and time. Default: refuse."));
    }

    static void add(CommandSpec command, String heading, Flag... flags) {
        CommandLine.Model.ArgGroupSpec.Builder group = CommandLine.Model.ArgGroupSpec.builder()
                .heading("%n" + heading + ":%n")
                .exclusive(false)
                .validate(false);
        for (Flag flag : flags) {
            OptionSpec.Builder option = OptionSpec.builder("--" + flag.name)
                    .description(flag.help)
                    .order(command.options().size() + group.args().size());
            group.addArg((flag.label.isEmpty()
                            ? option.type(boolean.class)
                            : option.paramLabel(flag.label)
                                    .type(flag.name.equals("at") ? List.class : String.class)
                                    .auxiliaryTypes(String.class))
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
            throw new InputException("Cannot use the settings " + pairs.keySet() + ": " + e.getMessage(), e);
        }
    }
}
