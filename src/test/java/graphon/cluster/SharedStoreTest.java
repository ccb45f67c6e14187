package graphon.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.feeds.Broker;
import graphon.numerics.InputException;
import graphon.protocol.saved.Description;
import graphon.protocol.saved.Entry;
import graphon.protocol.settings.ClusterSettings;
import graphon.protocol.settings.Settings;
import graphon.store.Postgres;
import graphon.store.SqlStore;
import graphon.store.StoreException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedStoreTest {
    private static final Description SYSTEM = Description.of(ConfigFactory.empty(), Settings.defaults());

    private static CompletableFuture<Void> append(SqlStore store, long number) {
        return store.append("a", number, () -> Entry.flush(OptionalLong.of(number)))
                .toCompletableFuture();
    }

    @Test
    void aNodeWhoseSystemWasTakenCanWriteNothingMoreOfIt(@TempDir Path folder) throws Exception {
        try (Database database = new Database(folder);
                SqlStore old = Postgres.open("jdbc:" + database.url());
                SqlStore next = Postgres.open("jdbc:" + database.url())) {
            old.claims().claim("a");
            old.describe("a", SYSTEM).toCompletableFuture().join();
            append(old, 1).join();

            next.claims().claim("a");

            assertThatThrownBy(() -> append(old, 2).join())
                    .hasCauseInstanceOf(StoreException.class)
                    .hasMessageContaining("taken over");
            assertThat(old.claims().holds("a")).isFalse();
            assertThat(next.systems().get("a").get().last()).isEqualTo(1);
            append(next, 2).join();
            assertThat(next.systems().get("a").get().entries()).hasSize(2);
        }
    }

    @Test
    void aDatabaseThatIsAwayIsNamedWithoutItsPassword() {
        assertThatThrownBy(() ->
                        Postgres.open("jdbc:postgresql://127.0.0.1:" + Broker.freePort() + "/lake?password=sesame"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("/lake cannot be opened")
                .hasMessageNotContaining("sesame");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cluster.address = \"192.0.2.1:2552\"|mutual TLS",
                "cluster.join = \"192.0.2.1:2552\"|mutual TLS",
                "cluster.tls.keystore = node.p12|mutual TLS",
                "cluster.address = \"0.0.0.0:2552\"|reach each other",
                "cluster.address = localhost|reach each other",
                "cluster.address = \"\"|need --cluster",
                "cluster.database = \"postgres://me:sesame@host/db\"|needs --database",
                "ephemeral = true|Leave out --data",
                "mqtt.url = broker|Leave out --mqtt"
            })
    void settingsThatAreUnsafeOrMakeNoClusterAreRefused(String change, String mend) {
        Config given = ConfigFactory.parseString(
                "serve { cluster { address = \"127.0.0.1:2552\", database = \"postgresql://127.0.0.1/db\" }\n" + change
                        + " }");

        assertThatThrownBy(() -> ClusterSettings.of(Settings.of(given)))
                .hasMessageContaining(mend)
                .hasMessageNotContaining("sesame");
    }
}
