package graphon.numerics.intake;

/** What became of a reading. Each has one fate; some of the accepted are also set aside or jumped. */
public enum Fate {
    ACCEPTED,
    /** Accepted, but judged wild and kept out of the sums. */
    SET_ASIDE,
    /** Accepted, and found to go on from a wild one: the state had really jumped. */
    JUMPED,
    DUPLICATE,
    LATE,
    NOT_FINITE,
    LABEL_OUTSIDE,
    /** Its particle had another label before. */
    LABEL_MOVED,
    /** Its particle has another state at the same time. */
    CONFLICTING
}
