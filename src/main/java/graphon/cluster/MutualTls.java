package graphon.cluster;

import akka.remote.artery.tcp.SSLEngineProvider;
import graphon.protocol.settings.Tls;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;

/** Between nodes, both ends show a certificate of the cluster's own authority. That alone makes a member, not its name. */
public final class MutualTls implements SSLEngineProvider {
    static final String KEYS = "akka.remote.artery.ssl.graphon";

    private final SSLContext context;

    /** Akka calls it. */
    public MutualTls(akka.actor.ActorSystem system) {
        context = Tls.of(system.settings().config().getConfig(KEYS)).context();
    }

    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
        SSLEngine engine = context.createSSLEngine(host, port);
        engine.setUseClientMode(false);
        engine.setNeedClientAuth(true);
        return engine;
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
        SSLEngine engine = context.createSSLEngine(host, port);
        engine.setUseClientMode(true);
        return engine;
    }

    @Override
    public scala.Option<Throwable> verifyClientSession(String host, SSLSession session) {
        return scala.Option.empty();
    }

    @Override
    public scala.Option<Throwable> verifyServerSession(String host, SSLSession session) {
        return scala.Option.empty();
    }
}
