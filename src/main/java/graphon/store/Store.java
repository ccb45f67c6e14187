package graphon.store;

import graphon.numerics.sums.Checkpoint;
import graphon.protocol.saved.Description;
import graphon.protocol.saved.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** Where the service keeps what it has acknowledged. Writes take effect, and complete, in the order of the calls. */
public interface Store extends AutoCloseable {
    /**
     * A system as it was left.
     *
     * @param entries those after the checkpoint, by number
     * @param last the number of its last entry
     */
    record Kept(Description description, Optional<Checkpoint> checkpoint, List<Entry> entries, long last) {}

    /** By name. Each is read when it is asked for. */
    Map<String, Supplier<Kept>> systems();

    CompletionStage<Void> describe(String system, Description description);

    /** Completes when the entry would survive a crash. It is made only if it is to be kept. */
    CompletionStage<Void> append(String system, long number, Supplier<Entry> entry);

    /** Completes, in its turn, when every write before it has. */
    CompletionStage<Void> barrier();

    /** Replaces the entries up to a number by the state after them. It blocks, and other writes go on meanwhile. */
    void checkpoint(String system, long last, Checkpoint checkpoint);

    CompletionStage<Void> delete(String system);

    /** Small facts of the feeds, such as offsets. */
    Map<String, String> marks();

    CompletionStage<Void> mark(Map<String, String> changed);

    boolean isDurable();

    /** Why writes are being refused, if they are. */
    Optional<String> fault();

    @Override
    void close();
}
