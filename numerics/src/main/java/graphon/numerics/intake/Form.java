package graphon.numerics.intake;

/** The form of graphon to estimate. It decides which sums are kept. */
public enum Form {
    /** g(|u - v|), unless the data plainly call for one of the others. */
    AUTO,
    /** g(|u - v|). */
    LAG,
    /** g(u - v), where the particle at v acts on the one at u. */
    DIRECTED,
    /** Any symmetric G(u, v). */
    GENERAL;

    /** Whether sums for each pair of labels are needed. */
    public boolean needsEdges() {
        return this == AUTO || this == GENERAL;
    }
}
