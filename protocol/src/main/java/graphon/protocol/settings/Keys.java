package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueType;
import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The values of settings by their keys, as users write them. "auto" is no value. */
record Keys(Config config) {
    static final String AUTO = "auto";

    Optional<String> text(String key) {
        return Optional.of(config.getString(key)).filter(value -> !value.equals(AUTO));
    }

    boolean isObject(String key) {
        return config.getValue(key).valueType() == ConfigValueType.OBJECT;
    }

    /** A HOCON list, or text with commas. */
    Optional<List<String>> list(String key) {
        return config.getValue(key).valueType() == ConfigValueType.LIST
                ? Optional.of(config.getStringList(key))
                : text(key).map(Keys::split);
    }

    /** One of an enum's constants, by its name in any letter case. */
    <E extends Enum<E>> Optional<E> choice(String key, Class<E> choices) {
        String[] words = Stream.of(choices.getEnumConstants())
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return text(key)
                .map(given ->
                        Enum.valueOf(choices, Hocon.oneOf(config, key, words).toUpperCase(Locale.ROOT)));
    }

    double number(String key) {
        return number(key, config.getString(key));
    }

    OptionalDouble optional(String key, BiFunction<String, String, Double> parser) {
        return text(key)
                .map(value -> OptionalDouble.of(parser.apply(key, value)))
                .orElse(OptionalDouble.empty());
    }

    static List<String> split(String text) {
        return Stream.of(text.split(",", -1)).map(String::strip).toList();
    }

    static double number(String key, String text) {
        return Cells.finite(text)
                .orElseThrow(() -> new InputException(key + " needs a number, not " + Cells.quote(text) + "."));
    }
}
