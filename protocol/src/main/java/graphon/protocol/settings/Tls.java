package graphon.protocol.settings;

import com.typesafe.config.Config;
import graphon.numerics.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/**
 * The certificates of one end of a connection.
 *
 * @param keystore a PKCS #12 file with its own key
 * @param trust a PEM file of authorities, in place of Java's own
 */
public record Tls(Optional<Path> keystore, String password, Optional<Path> trust) {
    public static Tls of(Config tls) {
        Function<String, Optional<Path>> file = key -> Optional.of(key)
                .filter(tls::hasPath)
                .map(tls::getString)
                .filter(name -> !name.isEmpty())
                .map(Path::of);
        return new Tls(file.apply("keystore"), tls.getString("password"), file.apply("trust"));
    }

    public boolean isSet() {
        return keystore.isPresent() || trust.isPresent();
    }

    public SSLContext context() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    keystore.isPresent() ? keys(keystore.get()) : null,
                    trust.isPresent() ? authorities(trust.get()) : null,
                    null);
            return context;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new InputException("Cannot use " + this + " for TLS: " + e.getMessage(), e);
        }
    }

    private KeyManager[] keys(Path file) throws IOException, GeneralSecurityException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), password.toCharArray()), password.toCharArray());
        return keys.getKeyManagers();
    }

    private static TrustManager[] authorities(Path pem) throws IOException, GeneralSecurityException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        try (InputStream in = Files.newInputStream(pem)) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("authority " + trusted.size(), certificate);
            }
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        return trust.getTrustManagers();
    }

    @Override
    public String toString() {
        return Stream.concat(keystore.stream(), trust.stream())
                .map(Path::toString)
                .collect(Collectors.joining(" and "));
    }
}
