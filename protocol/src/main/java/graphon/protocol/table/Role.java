package graphon.protocol.table;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a column's name says that it holds. Letter case and a unit after the name do not matter. */
enum Role {
    TIME(
            "t time times datetime date timestamp ts utc epoch zeit datum temps tiempo fecha tempo tijd время дата 时间 時間 時刻 日時 日付 시간"),
    /** Stands for time where no column is. */
    FRAME("frame step timestep tick iteration"),
    ID("id particle sensor node agent oscillator station channel track i device teilchen capteur датчик"),
    LABEL("label u depth height milepost maturity tiefe profondeur profundidad глубина 深度 水深"),
    X("x"),
    Y("y"),
    Z("z"),
    STATE("state value reading wert valeur valor значение"),
    RUN("run replicate replica seed trial"),
    /** What a logger says of itself. */
    HOUSEKEEPING("battery batt battv bat vbat vbatt supply rssi snr record quality qc flag status");

    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern UNIT = Pattern.compile("\\s*[(\\[/](?!\\d).*");
    private static final Set<String> POSITION = Set.of("position", "pos", "state");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> words;

    Role(String words) {
        this.words = Set.of(words.split(" ", -1));
    }

    static String withoutUnit(String column) {
        return UNIT.matcher(column).replaceFirst("");
    }

    boolean names(String column) {
        String name = withoutUnit(column);
        if (name.isEmpty() || name.chars().anyMatch(Character::isDigit)) {
            return false;
        }
        List<String> parts = WORD_BREAK
                .splitAsStream(name)
                .filter(part -> !part.isEmpty())
                .map(part -> part.toLowerCase(Locale.ROOT))
                .toList();
        if (parts.isEmpty()) {
            return false;
        }
        String first = parts.get(0);
        String last = parts.getLast();
        // T_water is no time and sensor_depth no id, but t_s and sensor_id are.
        boolean leads = words.contains(first)
                && (parts.size() == 1
                        || (this == RUN
                                ? last.equals("id")
                                : this != ID && (first.length() > 1 || last.length() <= 3)));
        return leads
                || (words.contains(last)
                        && (last.length() > 1 || POSITION.contains(first) || name.contains("." + last)));
    }
}
