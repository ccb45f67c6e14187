package graphon.numerics.intake;

/** Where labels lie. On a ring, the lag is the shorter way round. */
public enum Topology {
    LINE,
    RING
}
