package graphon.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.http.Running;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.settings.Settings;
import graphon.protocol.table.Message;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InboxTest {
    private final Running service = new Running("");
    private final Inbox inbox = new Inbox(service.registry, FeedSettings.of(Settings.defaults()), "mqtt", "here");

    @AfterEach
    void stop() {
        service.close();
    }

    private static Message message(String payload, String id) {
        return new Message(
                payload.replace('|', '\n').getBytes(StandardCharsets.UTF_8),
                "lake",
                Optional.ofNullable(id),
                null,
                OptionalLong.empty());
    }

    private List<String> open(Message... messages) {
        return inbox.open(List.of(messages)).stream()
                .flatMap(parcel -> IntStream.range(0, parcel.readings().size())
                        .mapToObj(
                                row -> parcel.system() + " " + parcel.readings().time()[row] + " "
                                        + parcel.readings().label()[row] + " "
                                        + parcel.readings().state()[row]))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "1.5,3,0.25 ~",
                "1.5,0.25 ~ s3",
                "1.5,3,0.25 ~ 3",
                "\"x\";\"t\";\"id\"|0.25;1.5;3| ~",
                "t,note,id,x|1.5,\"calm, cold\",3,0.25 ~",
                "t,wtr_3|1.5,0.25 ~",
                "{\"t\": 1.5, \"id\": 3, \"x\": 0.25} ~",
                "[{\"time\": 1.5, \"data\": {\"value\": 0.25, \"volts\": 12}, \"id\": \"ab:cd\"}] ~ 3"
            })
    void everyKindOfPayloadGivesTheSameReading(String payload, String id) {
        assertThat(open(message(payload, id))).containsExactly("lake 1.5 3.0 0.25");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "0.25 ~ a bare number has no time",
                "{\"t\": 1, ~ not JSON",
                "1,2,oops ~ 'oops'",
                "{\"t\": 1, \"time\": 2, \"id\": 1, \"x\": 1} ~ could be the time",
                "{\"system\": \"../a\", \"t\": 1, \"id\": 1, \"x\": 1} ~ cannot name a system",
                "online ~ names the time"
            })
    void aBadMessageIsSetAsideAndCostsNoOther(String payload, String why) {
        assertThat(open(message("0,1,0.5", null), message(payload, null), message("0,2,0.5", null)))
                .containsExactly("lake 0.0 1.0 0.5", "lake 0.0 2.0 0.5");
        assertThat(inbox.status().bad()).isEqualTo(1);
        assertThat(inbox.status().sample().orElseThrow()).contains(why);
    }

    @Test
    void aPayloadMayNameItsSystemAndABareNumberMayBeStamped() {
        Message bare = new Message(
                "0.25".getBytes(StandardCharsets.UTF_8),
                "sea",
                Optional.empty(),
                "s7".getBytes(StandardCharsets.UTF_8),
                OptionalLong.of(1_700_000_000_500L));

        assertThat(open(message("{\"system\": \"pond\", \"t\": 1, \"id\": 2, \"x\": 3}", null), bare))
                .containsExactly("pond 1.0 2.0 3.0", "sea 1.7000000005E9 7.0 0.25");
    }
}
