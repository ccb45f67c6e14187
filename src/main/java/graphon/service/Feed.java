package graphon.service;

import graphon.protocol.output.Tree;
import java.util.Optional;

/** A broker from which readings come. */
public interface Feed extends AutoCloseable {
    /**
     * How it stands.
     *
     * @param bad the messages that were set aside, whole or in part
     * @param sample the latest of them, and what was wrong
     * @param fault why nothing is coming, if that is known
     */
    record Status(
            String kind,
            String address,
            boolean connected,
            long messages,
            long bad,
            Optional<String> sample,
            Optional<String> fault) {
        public Tree json() {
            return new Tree()
                    .with("kind", kind)
                    .with("address", address)
                    .with("state", connected ? "connected" : "disconnected")
                    .with("messages", messages)
                    .with("badMessages", bad)
                    .withAny("sample", sample)
                    .withAny("fault", fault);
        }
    }

    Status status();

    /** Finishes with the messages that it has begun, and leaves the rest to the broker. */
    @Override
    void close();
}
