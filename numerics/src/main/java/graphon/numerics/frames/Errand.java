package graphon.numerics.frames;

import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that is offered to a helper. The thread that wants the result does the work itself, unless the helper has begun. */
final class Errand<T> {
    private final Supplier<T> work;
    private @Nullable T result;

    private Errand(Supplier<T> work) {
        this.work = work;
    }

    static <T> Errand<T> offer(Executor helper, Supplier<T> work) {
        Errand<T> errand = new Errand<>(work);
        helper.execute(errand::result);
        return errand;
    }

    synchronized T result() {
        result = result == null ? work.get() : result;
        return result;
    }
}
