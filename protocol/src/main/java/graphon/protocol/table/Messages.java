package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.protocol.text.Cells;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/**
 * Gathers messages into tables: one for each system, for as long as its records have the same fields. A payload is CSV
 * with or without a header, or JSON: a record, an array of them, or one on each line.
 */
public final class Messages {
    public static final int LARGEST = 1 << 24;

    private static final String SYSTEM = "system";
    /** By the number of cells. */
    private static final List<List<String>> PLAIN = prefixes("t", "id", "x", "y", "z");

    private static final List<List<String>> WITHOUT_ID = prefixes("t", "x", "y", "z");

    private final List<String> fields;
    private final Consumer<String> bad;
    private final List<Gathered> tables = new ArrayList<>();
    private final Map<String, Gathered> latest = new HashMap<>();
    private final Row cells = new Row();

    /** {@code fields} names the cells of a line with no header, if not empty. {@code bad} is told why a message is no use. */
    public Messages(List<String> fields, Consumer<String> bad) {
        this.fields = fields;
        this.bad = bad;
    }

    /** Records of one system with the same fields, in order. */
    public static final class Gathered implements Table {
        private final String system;
        private final List<String> own;
        private final boolean withId;
        private final List<String> header;
        private final List<Row> pages = new ArrayList<>(List.of(new Row()));
        private final Row row = new Row();
        private final boolean stamped;
        private int records;
        private int page;
        private int cell;

        private Gathered(String system, List<String> own, boolean withId, boolean mayStamp) {
            this.system = system;
            this.own = own;
            this.withId = withId;
            stamped = mayStamp && own.stream().noneMatch(name -> Role.TIME.names(name) || Role.FRAME.names(name));
            header = new ArrayList<>(own);
            if (withId) {
                header.replaceAll(name -> name.equalsIgnoreCase("id") ? "" : name);
                header.add("id");
            }
            if (stamped) {
                header.add("timestamp");
            }
        }

        public String system() {
            return system;
        }

        public int records() {
            return records;
        }

        public Opening opening() {
            return Opening.of(this, "MQTT or Kafka messages");
        }

        @Override
        public List<String> header() {
            return header;
        }

        @Override
        public Row row() {
            return row;
        }

        @Override
        public boolean advance() {
            if (cell == pages.get(page).size()) {
                if (page + 1 == pages.size()) {
                    return false;
                }
                page++;
                cell = 0;
            }
            row.begin(0);
            for (int column = 0; column < header.size(); column++) {
                row.add(pages.get(page), cell++);
            }
            return true;
        }

        private void add(Row cells, Optional<String> id, OptionalLong stamp) {
            if (!pages.getLast().hasRoomFor(cells)) {
                pages.add(new Row());
            }
            Row last = pages.getLast();
            for (int column = 0; column < cells.size(); column++) {
                last.add(cells, column);
            }
            id.ifPresent(last::add);
            if (stamped) {
                last.add(Long.toString(stamp.orElseThrow()));
            }
            records++;
        }
    }

    private static List<List<String>> prefixes(String... names) {
        return IntStream.rangeClosed(0, names.length)
                .mapToObj(count -> List.of(Arrays.copyOf(names, count)))
                .toList();
    }

    public List<Gathered> tables() {
        return tables;
    }

    public void add(Message message) {
        byte[] payload = message.payload();
        if (payload.length > LARGEST) {
            bad.accept("a payload is past the limit of " + Numbers.count(LARGEST) + " bytes.");
            return;
        }
        String text = new String(payload, StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .strip();
        try {
            if (text.startsWith("{") || text.startsWith("[")) {
                addJson(message, text);
            } else if (!text.isEmpty()) {
                addLines(message, text);
            }
        } catch (JacksonException e) {
            bad.accept(Cells.quote(text) + ": " + JsonRecords.broken(e));
        } catch (InputException e) {
            bad.accept(Cells.quote(text) + ": " + e.getMessage());
        }
    }

    private void addJson(Message message, String text) {
        try (JsonParser json = JsonRecords.FACTORY.createParser(ObjectReadContext.empty(), text)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    List<String> names = new ArrayList<>();
                    cells.begin(0);
                    JsonRecords.flatten(json, "", (path, value) -> {
                        names.add(path);
                        cells.add(
                                value.getStringCharacters(),
                                value.getStringOffset(),
                                value.getStringOffset() + value.getStringLength());
                    });
                    addRecord(message, names, message.id());
                } else if (token.isScalarValue()) {
                    throw new InputException(JsonRecords.NO_OBJECT);
                }
            }
        }
    }

    private void addLines(Message message, String text) {
        char separator = text.indexOf('\t') >= 0 ? '\t' : text.indexOf(';') >= 0 ? ';' : ',';
        char[] characters = text.toCharArray();
        List<String> header = List.of();
        for (int from = 0, to; from < characters.length; from = to + 1) {
            to = text.indexOf('\n', from);
            to = to < 0 ? characters.length : to;
            split(characters, from, to, separator);
            if (from == 0
                    && to < characters.length
                    && !Cells.isValue(cells.text(0))
                    && cells.texts().stream()
                            .anyMatch(name -> Role.TIME.names(name) || Role.X.names(name) || Role.FRAME.names(name))) {
                header = cells.texts();
            } else if (!cells.isBlank() && header.isEmpty()) {
                addBare(message);
            } else if (!cells.isBlank()) {
                addRecord(message, header, message.id());
            }
        }
    }

    /** By hand, since a reader for each message would cost many times its few cells. */
    private void split(char[] text, int from, int to, char separator) {
        cells.begin(0);
        boolean quoted = false;
        for (int start = from, at = from; at <= to; at++) {
            quoted ^= at < to && text[at] == '"';
            if (at == to || (text[at] == separator && !quoted)) {
                int end = at;
                while (start < end && (text[start] <= ' ' || text[start] == '"')) {
                    start++;
                }
                while (start < end && (text[end - 1] <= ' ' || text[end - 1] == '"')) {
                    end--;
                }
                cells.add(text, start, end);
                start = at + 1;
            }
        }
    }

    private void addBare(Message message) {
        int count = cells.size();
        Optional<String> id = message.id()
                .or(() -> Optional.ofNullable(count < 3 ? message.key() : null)
                        .map(key -> new String(key, StandardCharsets.UTF_8)));
        List<List<String>> names = id.isEmpty() || (count > 2 && cells.text(1).equals(id.get())) ? PLAIN : WITHOUT_ID;
        if (count == 1 && message.stamp().isEmpty() && Cells.isNumber(cells.text(0))) {
            throw new InputException("a bare number has no time. Send one with it, or set serve.stamp.");
        }
        addRecord(
                message,
                !fields.isEmpty() ? fields : count == 1 ? List.of("x") : names.get(Math.min(count, names.size() - 1)),
                id);
    }

    private void addRecord(Message message, List<String> names, Optional<String> id) {
        if (cells.size() != names.size() || names.isEmpty()) {
            bad.accept(Cells.quote(cells.texts()) + ": it does not have the fields " + Cells.quote(names) + ".");
            return;
        }
        int named = names.indexOf(SYSTEM);
        String system = named < 0 ? message.system() : cells.text(named);
        Gathered table = latest.get(system);
        if (table == null
                || !Objects.equals(table.own, names)
                || table.withId != id.isPresent()
                || (table.stamped && message.stamp().isEmpty())) {
            table = new Gathered(system, names, id.isPresent(), message.stamp().isPresent());
            tables.add(table);
            latest.put(system, table);
        }
        table.add(cells, id, message.stamp());
    }
}
