package graphon.protocol.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import java.util.List;
import java.util.Map;

/** The settings that a client may give. None of them names a file, or changes how the process runs. */
public enum RemoteSettings {
    /** With a question. */
    QUESTION("at bandwidth from to window truth g0 force method"),
    /** With readings. */
    READING("time id label state columns dt start time-unit timezone date-order rows"),
    /** For a system. */
    SYSTEM(QUESTION.keys + " " + READING.keys
            + " paper topology ring-length state-period graphon run label-map label-range lateness max-gap");

    private final String keys;

    RemoteSettings(String keys) {
        this.keys = keys;
    }

    public List<String> keys() {
        return List.of(keys.split(" ", -1));
    }

    public Config check(Map<String, ?> given) {
        given.forEach((key, value) -> {
            if (!keys().contains(key.startsWith("paper.") ? "paper" : key)) {
                throw new InputException(
                        Cells.quote(key) + " cannot be set here. These can: " + String.join(", ", keys()) + ".");
            }
            boolean inPlace = value instanceof Map<?, ?> || Keys.AUTO.equals(value);
            if (key.equals("label-map") && !inPlace) {
                throw new InputException("label-map is an object here, such as {\"top\": 0, \"mid\": 2.5}.");
            }
            if (key.equals("truth") && !inPlace && !SystemFile.PRESETS.contains(value.toString())) {
                throw new InputException("truth is a preset here (" + String.join(", ", SystemFile.PRESETS)
                        + "), or an object with a system's keys.");
            }
        });
        return Hocon.checked(() -> ConfigFactory.parseMap(given, "the request"));
    }
}
