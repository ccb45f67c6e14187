package graphon.actors;

import akka.actor.typed.ChildFailed;
import akka.actor.typed.Terminated;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Finds what really went wrong, behind the wrappers that futures and death watch put round it. */
public final class Failures {
    private Failures() {}

    public static Throwable unwrap(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        return wrapper && cause != null ? unwrap(cause) : failure;
    }

    static CompletionException causeOf(Terminated signal) {
        return new CompletionException(
                signal instanceof ChildFailed failed
                        ? unwrap(failed.getCause())
                        : stopped(signal.getRef().path().name()));
    }

    static Throwable stopped(String actor) {
        return new IllegalStateException("The " + actor + " was stopped.");
    }
}
