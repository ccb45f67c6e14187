package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Topology;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Reads users' HOCON, and refuses a key that nothing would read. */
final class Hocon {
    private static final long LARGEST_FILE = 1 << 20;

    /** Settings whose value may be an object with keys of the user's own. */
    private static final List<String> FREE_FORM = List.of("label-map", "truth", "serve.kafka.client");

    private Hocon() {}

    static Config file(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new InputException("There is no file " + file + ".");
        }
        if (file.toFile().length() > LARGEST_FILE) {
            throw new InputException(file + " is larger than 1 MiB, so it is hardly a file of settings.");
        }
        ConfigParseOptions options =
                ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF).setAllowMissing(false);
        return checked(() -> ConfigFactory.parseFile(file.toFile(), options));
    }

    static Config over(Config defaults, Config given) {
        Config resolved = checked(() -> given.withFallback(defaults).resolve());
        for (Map.Entry<String, ConfigValue> entry : resolved.entrySet()) {
            boolean free =
                    FREE_FORM.stream().anyMatch(key -> entry.getKey().startsWith(key + ".") && defaults.hasPath(key));
            if (!free && !checked(() -> defaults.hasPathOrNull(entry.getKey()))) {
                throw new InputException("There is no setting '" + entry.getKey() + "'. The settings are "
                        + String.join(", ", new TreeSet<>(defaults.root().keySet())) + ".");
            }
        }
        return resolved;
    }

    /** The library's messages name the file, the line and the key. */
    static <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (ConfigException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    static String oneOf(Config config, String key, String... choices) {
        String value = checked(() -> config.getString(key)).toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(value)) {
            throw new InputException(key + " is '" + value + "', but must be " + String.join(" or ", choices) + ".");
        }
        return value;
    }

    static Topology topology(Config config) {
        return oneOf(config, "topology", "line", "ring").equals("ring") ? Topology.RING : Topology.LINE;
    }

    static int wholeNumber(Config config, String key) {
        double value = checked(() -> config.getDouble(key));
        if (value != (int) value) {
            throw new InputException(
                    key + " is " + Numbers.significant(value, 12) + ", but must be a whole number below 2^31.");
        }
        return (int) value;
    }
}
