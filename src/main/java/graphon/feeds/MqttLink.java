package graphon.feeds;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttClientSslConfig;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import com.hivemq.client.mqtt.mqtt3.Mqtt3ClientBuilder;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5ClientBuilder;
import graphon.numerics.InputException;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.settings.Keystore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.TrustManagerFactory;

/**
 * One connection to an MQTT broker, subscribed at QoS 1. Nothing is acknowledged but by the one who takes it.
 *
 * @param lost completes with the reason when the connection ends
 */
record MqttLink(
        CompletableFuture<?> subscribed,
        CompletableFuture<Throwable> lost,
        Supplier<CompletableFuture<Void>> disconnect) {
    /** Unacknowledged messages. Many share one sync of the store; MQTT 3.1.1 leaves their number to the broker. */
    static final int WINDOW = 16_384;

    record Arrival(MqttTopic topic, byte[] payload, boolean retained, long millis, Runnable acknowledge) {}

    /** What every connection of a feed has in common. A lasting session is kept by the broker while we are away. */
    record Session(
            FeedSettings.Mqtt settings,
            Optional<MqttClientSslConfig> tls,
            String clientId,
            boolean lasting,
            String filter) {}

    static MqttLink open(Session session, boolean version5, Consumer<Arrival> arrivals) {
        CompletableFuture<Throwable> lost = new CompletableFuture<>();
        MqttClientBuilder client = MqttClient.builder()
                .identifier(session.clientId)
                .serverHost(session.settings.host())
                .serverPort(session.settings.port())
                .sslConfig(session.tls.orElse(null))
                .addDisconnectedListener(context -> lost.complete(context.getCause()));
        return version5
                ? open(client.useMqttVersion5(), session, lost, arrivals)
                : open(client.useMqttVersion3(), session, lost, arrivals);
    }

    private static MqttLink open(
            Mqtt5ClientBuilder builder,
            Session session,
            CompletableFuture<Throwable> lost,
            Consumer<Arrival> arrivals) {
        Mqtt5AsyncClient client = (session.settings.username().isEmpty()
                        ? builder
                        : builder.simpleAuth()
                                .username(session.settings.username())
                                .password(password(session))
                                .applySimpleAuth())
                .buildAsync();
        client.publishes(
                MqttGlobalPublishFilter.ALL,
                publish -> arrivals.accept(new Arrival(
                        publish.getTopic(),
                        publish.getPayloadAsBytes(),
                        publish.isRetain(),
                        System.currentTimeMillis(),
                        publish::acknowledge)),
                true);
        CompletableFuture<?> subscribed = client.connectWith()
                .cleanStart(!session.lasting)
                .noSessionExpiry()
                .restrictions()
                .receiveMaximum(WINDOW)
                .applyRestrictions()
                .send()
                .thenCompose(connected -> client.subscribeWith()
                        .topicFilter(session.filter)
                        .qos(MqttQos.AT_LEAST_ONCE)
                        .send());
        return new MqttLink(subscribed, lost, client::disconnect);
    }

    private static MqttLink open(
            Mqtt3ClientBuilder builder,
            Session session,
            CompletableFuture<Throwable> lost,
            Consumer<Arrival> arrivals) {
        Mqtt3AsyncClient client = (session.settings.username().isEmpty()
                        ? builder
                        : builder.simpleAuth()
                                .username(session.settings.username())
                                .password(password(session))
                                .applySimpleAuth())
                .buildAsync();
        client.publishes(
                MqttGlobalPublishFilter.ALL,
                publish -> arrivals.accept(new Arrival(
                        publish.getTopic(),
                        publish.getPayloadAsBytes(),
                        publish.isRetain(),
                        System.currentTimeMillis(),
                        publish::acknowledge)),
                true);
        CompletableFuture<?> subscribed = client.connectWith()
                .cleanSession(!session.lasting)
                .send()
                .thenCompose(connected -> client.subscribeWith()
                        .topicFilter(session.filter)
                        .qos(MqttQos.AT_LEAST_ONCE)
                        .send());
        return new MqttLink(subscribed, lost, client::disconnect);
    }

    private static byte[] password(Session session) {
        return session.settings.password().getBytes(StandardCharsets.UTF_8);
    }

    static Optional<MqttClientSslConfig> tls(FeedSettings.Mqtt settings) {
        return Optional.of(settings)
                .filter(FeedSettings.Mqtt::secure)
                .map(secure -> MqttClientSslConfig.builder()
                        .keyManagerFactory(secure.keystore().map(Keystore::keys).orElse(null))
                        .trustManagerFactory(
                                secure.trust().map(MqttLink::authorities).orElse(null))
                        .build());
    }

    private static TrustManagerFactory authorities(Path pem) {
        try (InputStream in = Files.newInputStream(pem)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("authority " + trusted.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            return trust;
        } catch (IOException | GeneralSecurityException e) {
            throw new InputException("Cannot read certificates from " + pem + ".", e);
        }
    }
}
