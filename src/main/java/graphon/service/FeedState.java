package graphon.service;

import java.util.Locale;

/** Whether a system's readings are coming. */
public enum FeedState {
    WAITING,
    LIVE,
    STALE,
    /** Flushed, with nothing since. */
    ENDED,
    FAILED;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
