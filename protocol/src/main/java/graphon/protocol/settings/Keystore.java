package graphon.protocol.settings;

import com.typesafe.config.Config;
import graphon.numerics.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;

/** A PKCS #12 file with a key and its certificate. */
public record Keystore(Path file, String password) {
    static Optional<Keystore> of(Config tls) {
        return Optional.of(tls.getString("keystore"))
                .filter(file -> !file.isEmpty())
                .map(file -> new Keystore(Path.of(file), tls.getString("password")));
    }

    public KeyManagerFactory keys() {
        try {
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(KeyStore.getInstance(file.toFile(), password.toCharArray()), password.toCharArray());
            return keys;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new InputException("Cannot use the keystore " + file + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
