package graphon.cli;

import com.typesafe.config.ConfigFactory;
import picocli.CommandLine;

/** The product's version, from the build. */
final class Version implements CommandLine.IVersionProvider {
    static String number() {
        return ConfigFactory.parseResources("graphon.properties").getString("version");
    }

    @Override
    public String[] getVersion() {
        return new String[] {"graphon-stream " + number()};
    }
}
