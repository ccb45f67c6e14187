package graphon.numerics.intake;

/** What became of a reading. Each has one fate; some of the accepted are also set aside or jumped. */
public enum Fate {
    ACCEPTED(false),
    /** Accepted, but judged wild and kept out of the sums. */
    SET_ASIDE(false),
    /** Accepted, and found to go on from a wild one: the state had really jumped. */
    JUMPED(false),
    DUPLICATE(false),
    LATE(false),
    /** Late, since it is from before the end of the saved sums that its record continues. */
    OVERLAPPING(false),
    /** Its record could not be read. */
    DAMAGED(true),
    NOT_FINITE(true),
    LABEL_OUTSIDE(true),
    /** Its particle had another label before. */
    LABEL_MOVED(true),
    /** Its particle has another state at the same time. */
    CONFLICTING(true),
    /** Its clock was far ahead of the other particles'. */
    AHEAD(true),
    /** It belongs to a run that started again from the beginning. */
    RESTARTED(true),
    /** Its particle would be one more than the system may have. */
    TOO_MANY(true),
    OTHER_DIMENSION(true);

    private final boolean rejected;

    Fate(boolean rejected) {
        this.rejected = rejected;
    }

    public boolean isRejected() {
        return rejected;
    }
}
