package graphon.store;

import graphon.numerics.sums.Checkpoint;
import graphon.protocol.saved.Description;
import graphon.protocol.saved.Entry;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** Keeps nothing, for {@code --ephemeral}. */
public final class NoStore implements Store {
    private static final CompletionStage<Void> DONE = CompletableFuture.completedStage(null);

    @Override
    public Map<String, Supplier<Kept>> systems() {
        return Map.of();
    }

    @Override
    public CompletionStage<Void> describe(String system, Description description) {
        return DONE;
    }

    @Override
    public CompletionStage<Void> append(String system, long number, Supplier<Entry> entry) {
        return DONE;
    }

    @Override
    public CompletionStage<Void> barrier() {
        return DONE;
    }

    @Override
    public void checkpoint(String system, long last, Checkpoint checkpoint) {}

    @Override
    public CompletionStage<Void> delete(String system) {
        return DONE;
    }

    @Override
    public Map<String, String> marks() {
        return Map.of();
    }

    @Override
    public CompletionStage<Void> mark(Map<String, String> changed) {
        return DONE;
    }

    @Override
    public boolean isDurable() {
        return false;
    }

    @Override
    public Optional<String> fault() {
        return Optional.empty();
    }

    @Override
    public void close() {}
}
