package graphon.protocol.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

class RecordFormTest {
    private static final String CHARACTERS = "0123456789-+.eE\"\\,:{}[] \tnx/";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"t\":0.25,\"id\":17,\"x\":-1.5e-3}",
                "{ \"t\": \"2024-05-01 10:00\", \"id\": \"\", \"at\": {\"x\": [10, 0, 2E+5]} } // 3"
            })
    void takesOnlyLinesThatTheParserReadsAlike(String line) {
        RecordForm form = formOf(line);
        List<String> paths = parsed(line, true);
        Random random = new Random(1);
        int taken = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            StringBuilder changed = new StringBuilder(line);
            for (int edit = random.nextInt(3); edit >= 0; edit--) {
                int at = random.nextInt(changed.length());
                String other = "" + CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
                changed.replace(at, at + random.nextInt(2), random.nextBoolean() ? other : "");
            }
            Row values = new Row();
            if (form.read(changed.toString().toCharArray(), values)) {
                assertThat(values.texts()).as("%s", changed).isEqualTo(parsed(changed.toString(), false));
                assertThat(parsed(changed.toString(), true)).isEqualTo(paths);
                taken += changed.toString().equals(line) ? 0 : 1;
            }
        }
        assertThat(taken).isGreaterThan(500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"x\":null}", "{\"x\":NaN}", "{\"x\":true}", "{\"x\":\"a\\\\nb\"}"})
    void aRecordWithOtherValuesGivesNoForm(String line) {
        assertThat(formOf(line).read(line.toCharArray(), new Row())).isFalse();
    }

    private static RecordForm formOf(String line) {
        RecordForm form = new RecordForm(line.toCharArray());
        visit(line, (path, json) -> form.see(json));
        return form;
    }

    private static List<String> parsed(String line, boolean paths) {
        List<String> found = new ArrayList<>();
        visit(line, (path, json) -> found.add(paths ? path : json.getString()));
        return found;
    }

    private static void visit(String line, JsonRecords.Visitor visitor) {
        try (JsonParser json = JsonRecords.FACTORY.createParser(ObjectReadContext.empty(), line.toCharArray())) {
            json.nextToken();
            JsonRecords.flatten(json, "", visitor);
            assertThat(json.nextToken()).isNull();
        }
    }
}
